package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

// scan reads the QR code off a picture of the tab, as a phone's camera would.
func scan(t *testing.T, tab *webtest.Tab, selector string) string {
	t.Helper()
	tab.Until(fmt.Sprintf(`(e => e?.naturalWidth && (e.scrollIntoView({block: "nearest"}), true))(document.querySelector(%q))`, selector))
	picture, err := png.Decode(bytes.NewReader(tab.Picture()))
	if err != nil {
		t.Fatal(err)
	}
	// The reader's search for a code's corners fails on one random code in a few
	// dozen, so it is shown where the code is.
	var at [4]int
	if err := json.Unmarshal([]byte(tab.Eval(fmt.Sprintf(`(r => [r.left, r.top, r.right, r.bottom].map(Math.round))(document.querySelector(%q).getBoundingClientRect())`, selector))), &at); err != nil {
		t.Fatal(err)
	}
	cropped := image.NewGray(image.Rect(0, 0, at[2]-at[0]-12, at[3]-at[1]-12)) // without the round corners
	draw.Draw(cropped, cropped.Bounds(), picture, image.Pt(at[0]+6, at[1]+6), draw.Src)
	bitmap, err := gozxing.NewBinaryBitmapFromImage(cropped)
	if err != nil {
		t.Fatal(err)
	}
	code, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
	if err != nil {
		t.Fatalf("no QR code could be read: %v", err)
	}
	return code.GetText()
}

func TestFromTheHomePageToSeatedByQRCode(t *testing.T) {
	t.Parallel()
	// The teacher opens the server by a name that only their own laptop knows.
	s := webtest.Serve(t, func(c *handlers.Config) { c.LAN = strings.Replace(c.LAN, "127.0.0.1", webtest.SchoolHost, 1) })
	browser := webtest.NewBrowser(t)
	host := browser.Device("host", webtest.Laptop).Go(s.Base)
	host.Click("#host")
	host.Sees(".address", webtest.SchoolHost)
	link := scan(t, host, ".qr")
	if !strings.HasPrefix(link, "http://"+webtest.SchoolHost) {
		t.Fatalf("the QR code leads to %s", link)
	}
	phone := browser.Device("Ada", webtest.Phone).Go(link)
	phone.Until(`document.activeElement.id === "name"`)
	phone.Press("Ada\r")
	phone.Sees("h1", "You’re in, Ada")

	wall := host.Sibling("projector", webtest.Projector).Go(host.Eval("projector.href")).Live()
	host.Click("#settings > summary")
	host.Click("#do-picked_names button")
	host.Count("#do-typed_names", 1)
	host.Click("#ask-new_pin summary")
	old := wall.Eval(`document.querySelector(".pin").innerText`)
	host.Click("#do-new_pin button")
	wall.Until(fmt.Sprintf(`document.querySelector(".pin").innerText !== %q`, old))
	second := browser.Device("Ben", webtest.Phone).Go(scan(t, wall, ".qr"))
	second.Click("#join")
	second.Sees("h1", "You’re in")
	wall.Count("#tiles li", 2)
}

func TestTheHostRunsTheRoomFromAPhone(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	browser := webtest.NewBrowser(t)
	desk := browser.Device("host", webtest.Phone).As(host, "").Live()
	ada := browser.Device("Ada", webtest.Phone).As(class[0], "").Live()
	wall := desk.Sibling("projector", webtest.Projector).Go(host.URL("screen")).Live()
	ada.Tolerate("status of 403", "status of 404", "WebSocket connection to")
	wall.Tolerate("status of 404", "WebSocket connection to")
	host.Start("mastermind", "31", "seconds", "600")

	desk.Click("#ask-hand_over summary")
	desk.Choose("#new-setter", "Ben")
	desk.Click("#do-hand_over button")
	ada.Sees("h1", "Waiting for Ben")
	class[1].Move("set", "0042")
	class[0].Move("guess", "0000")
	ada.Sees("#mine", "0000")
	ada.Pegs("00")

	desk.Click("#do-pause button")
	for _, tab := range []*webtest.Tab{ada, wall} {
		tab.Sees("h1", "Paused")
		tab.Until(`![...document.querySelectorAll(".stage, #controls, .screen #tiles")].some(e => e.checkVisibility({visibilityProperty: true}))`)
	}
	ada.Press("1")
	desk.Click("#do-add_time button")
	desk.Click("#do-resume button")
	ada.Sees("#clock", "10:")
	ada.Pegs("42")
	ada.Click("[data-submit]")
	ada.Sees("h1", "You cracked it in 2!")
	desk.Sees("#headcount", "1 finished")

	desk.Click("#headcount")
	desk.Click("#p2-chosen")
	class[5].Move("guess", "0042") // the tick outlives it
	desk.Sees("#p7", "finished")
	desk.Fill("#new-name", "Ada L\r")
	ada.Sees("#bar", "Ada L")
	desk.Count("#roster :checked", 0)
	desk.Click("#p2-chosen")
	desk.Click("#p30-chosen")
	desk.Click("#ask-remove summary")
	desk.Sees("#removal", "may show its secret")
	desk.Shoot("desk-remove")
	desk.Click("[value=remove]")
	ada.Sees("h1", "You’re out of this room")
	wall.Until(`document.querySelector("#praised")?.textContent === "Farah"`)
	desk.Click("#readmit-2")
	ada.Sees("#bar", "Ada L · 90 points")

	desk.Click("#p2-chosen")
	desk.Click(".with-chosen [value=show_code]")
	spare := browser.Device("Ada's spare", webtest.Phone).Go(scan(t, desk, "#pass .qr"))
	spare.Tolerate("status of 404", "WebSocket connection to")
	spare.Click("#join")
	spare.Sees("#mine", "0042")
	ada.Sees("#mine", "0042")

	desk.Click("#settings > summary")
	desk.Click("#ask-close summary")
	host.View().Want(t, "closed", "false")
	desk.Click("#do-close button")
	spare.Sees("h1", "You came 2nd")
	wall.Until(`!document.querySelector(".pin") && !!document.querySelector(".podium")`)
	desk.Click("#ask-delete summary")
	desk.Click("#do-delete button")
	desk.Sees("h1", "Guessroom")
	spare.Sees("h1", "Nothing here")
}

func TestComingBackAndHandingALaptopOn(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	browser := webtest.NewBrowser(t)
	laptop := browser.Device("laptop", webtest.Laptop)
	join := func(name string) {
		laptop.Go(host.URL("/"))
		laptop.Fill("#pin", host.PIN)
		laptop.Fill("#name", name+"\r")
	}
	join("Ada")
	laptop.Sees("h1", "You’re in, Ada")
	host.Start("mastermind", "host")
	host.Move("set", "0123")
	laptop.Client(host).Move("guess", "0123")

	host.Control("lock", "")
	join("ada")
	laptop.Sees("#bar", "Ada · 100 points")
	laptop.Go(host.URL("/")).Click("#back")
	laptop.Sees("#bar", "Ada · 100 points")
	host.Control("unlock", "")

	join("Ben") // Ada forgot to leave
	laptop.Sees("#back", "Carry on as Ada")
	laptop.Click("#join")
	laptop.Sees("#bar", "Ben · 0 points")
	laptop.Click("#me summary")
	laptop.Click("#me button")
	laptop.Until(`location.pathname === "/" && !document.querySelector("#back")`)
	join("Ben")
	laptop.Sees("#bar", "Ben · 0 points")
	host.View().Want(t, "players.#", "2", "players.0.points", "100", "players.1.seat", "4")

	teacher := browser.Device("host", webtest.Laptop).As(host, "/")
	teacher.Click(".rooms a")
	teacher.Sees("#desk", "Next round")
}

func TestTheNextPupilOnARemovedDeviceAsksTheHost(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	troll := host.Join("Troll")
	browser := webtest.NewBrowser(t)
	desk := browser.Device("host", webtest.Phone).As(host, "").Live()
	host.Post("controls", fields{"action": "remove", "seat": 2})
	laptop := browser.Device("laptop", webtest.Phone)
	laptop.Tolerate("status of 403")
	laptop.As(troll, "/")
	laptop.Fill("#pin", host.PIN)
	laptop.Fill("#name", "Ben\r")
	laptop.Sees("#ask", "Somebody else on this device?")
	laptop.Shoot("phone-removed-ask")
	laptop.Click("#ask button")
	laptop.Sees("h1", "Waiting for the host")
	laptop.Shoot("phone-asked")
	desk.Sees(".asking", "Ben asks to join")
	desk.Shoot("desk-asked")
	desk.Click(".asking .primary")
	laptop.Sees("h1", "You’re in, Ben")
	host.View().Want(t, "seats.0.state", "removed", "seats.1.name", "Ben")
}

func TestGoingBackIsNoDeadEnd(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	browser := webtest.NewBrowser(t)
	for _, name := range []string{"Ada", "Ben"} {
		tab := browser.Device(name, webtest.Phone)
		if name == "Ben" {
			tab.DisableScripts()
		}
		tab.Tolerate("status of 404")
		tab.Go(host.URL("/")).Fill("#pin", "000000")
		tab.Fill("#name", name+"\r")
		tab.Sees("#problem", "No room has that PIN")
		tab.Fill("#pin", host.PIN+"\r")
		tab.Sees("h1", "You’re in, "+name)
		history := webtest.Call(tab, page.GetNavigationHistory, cdp.Empty{})
		webtest.Call(tab, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID})
		tab.Sees(".lead", "Crack codes")
	}
}

func TestATeacherTypesThePasswordOnceAndIsToldHowLongRoomsAreKept(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, func(c *handlers.Config) { c.HostPassword, c.Limits.Retain = "staff room", 10*24*time.Hour })
	tab := webtest.NewBrowser(t).Device("teacher", webtest.Phone).Go(s.Base)
	tr := &tour{T: t, tabs: map[string]*webtest.Tab{"host": tab}}
	t.Run("axe-core", func(t *testing.T) { tr.axe = webtest.Axe(t) })
	tab.Tolerate("status of 403")
	tab.Click("#ask-password")
	tab.Fill("#password", "staffroom\r")
	tab.Sees("#problem", "That is not the password")
	tr.look("password", "host")
	tab.Press("staff room\r")
	tab.Live().Click("#settings > summary")

	host := tab.Client(&client{T: t, Base: s.Base, Room: strings.TrimPrefix(tab.Eval("location.pathname"), "/rooms/")})
	expires, err := time.Parse(time.RFC3339, host.View().Text("expires"))
	if days := time.Until(expires).Hours() / 24; err != nil || days < 9.9 || days > 10 {
		t.Fatalf("it expires in %v days (%v)", days, err)
	}
	date := expires.Local().Format("2 January 2006")
	tab.Sees(".expiry", date)
	tab.Eval(`document.querySelector(".expiry").scrollIntoView()`)
	tr.look("expiry", "host")
	tab.Go(host.URL("results")).Sees("#expiry", date)
	tab.Go(s.Base).Sees(".rooms .soon", "Kept until "+date)
	tr.look("kept", "host")
	tab.Click("#host")
	tab.Sees("h1", "Your room is open")
}
