package webtest

import (
	"strings"
	"testing"

	"guessroom/handlers"
)

// ClassNames returns the names of a class of 30.
func ClassNames() []string {
	return strings.Fields(`Ada Ben Chloé Dev Eli Farah Gus Hana Ivo Jade Kofi Lena Mateo Nia Omar
		Pia Quinn Ravi Sofia Tom Uma Vik Wen Xavi Yara Zoë Arjun Bea Cem Noor`)
}

// JoinAll is Join for several names.
func (c *Client) JoinAll(names ...string) []*Client {
	c.T.Helper()
	players := make([]*Client, len(names))
	for i, name := range names {
		players[i] = c.Join(name)
	}
	return players
}

// About gives an order about some seats, which must be carried out.
func (c *Client) About(action string, seat any) Reply {
	c.T.Helper()
	return c.OK(c.Post("controls", Fields{"action": action, "seat": seat}))
}

// RaceForTwo starts a server on which Ada and Ben are guessing the host's code, 5555.
func RaceForTwo(t *testing.T, changes ...func(*handlers.Config)) (host, ada *Client) {
	host = Host(t, Serve(t, changes...).Base)
	ada = host.Join("Ada")
	host.Join("Ben")
	host.Start("mastermind", "host", "guesses", "0")
	host.Move("set", "5555")
	return host, ada
}

// ThreeBoards has three players guess at 2521: one by reasoning, one by luck, and one in vain.
func ThreeBoards(class []*Client) {
	for i, board := range []string{"0011 0233 2415 0351 2521", "2222 2521", "0000 1111 0123 0123 4455 5521 1225 2251 2215 1522"} {
		for guess := range strings.FieldsSeq(board) {
			class[i].Move("guess", guess)
		}
	}
}

// Passphrase is that of every account that SignUp makes.
const Passphrase = "three plain words"

// SignUp makes an account, with any rooms that the client hosts, and returns a client that is signed in to it.
func (c *Client) SignUp(username string) *Client {
	c.T.Helper()
	return c.signedIn(c.Post("/teachers", Fields{"username": username, "passphrase": Passphrase}))
}

// SignIn returns a client on another device that is signed in to an account.
func (c *Client) SignIn(username string) *Client {
	c.T.Helper()
	return c.signedIn(c.Stranger().Post("/sign-in", Fields{"username": username, "passphrase": Passphrase}))
}

func (c *Client) signedIn(reply Reply) *Client {
	c.T.Helper()
	teacher := *c
	teacher.Token = c.OK(reply).Text("token")
	return &teacher
}

// JoinByCode returns a new device that has typed a code as the PIN. It uses the form, so that the seat stays a person's.
func (c *Client) JoinByCode(code string) *Client {
	c.T.Helper()
	byCode := *c
	byCode.PIN = code
	return byCode.Join("")
}
