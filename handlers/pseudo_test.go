package handlers_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/views/locale"
)

// The pseudo-locale is English with an accent on each vowel, and about a quarter
// longer. So a plain vowel on a page is text that no catalogue could translate.

const pseudoTag = "qaa" // kept for private use

var (
	pseudoLetters = strings.NewReplacer("a", "áá", "e", "éé", "i", "í", "o", "óó", "u", "ú", "y", "ý", "A", "Á", "E", "É", "I", "Í", "O", "Ó", "U", "Ú", "Y", "Ý")
	verbOrWord    = regexp.MustCompile(`%[.\d\[\]]*[a-z%]|[A-Za-z]+`)
	namesInView   = regexp.MustCompile(`"name":"([^"]*)","withheld"`)
	inTemplate    = regexp.MustCompile(`(?m)^msgid (".+")\n(?:msgid_plural (".+")\n)?`)
)

func pseudo(english string) string {
	return verbOrWord.ReplaceAllStringFunc(english, func(word string) string {
		if word[0] == '%' {
			return word
		}
		return pseudoLetters.Replace(word)
	})
}

// withPseudoLocale translates the template, as a translator would.
func withPseudoLocale(t *testing.T) func(*handlers.Config) {
	template, err := os.ReadFile("../views/locale/catalogues/guessroom.pot")
	if err != nil {
		t.Fatal(err)
	}
	po := fmt.Appendf(nil, "msgid \"\"\nmsgstr %q\n\n", "Language: "+pseudoTag+"\nPlural-Forms: nplurals=2; plural=(n != 1);\n")
	for _, m := range inTemplate.FindAllStringSubmatch(string(template), -1) {
		one, _ := strconv.Unquote(m[1])
		if other, err := strconv.Unquote(m[2]); err == nil {
			po = fmt.Appendf(po, "%smsgstr[0] %q\nmsgstr[1] %q\n\n", m[0], pseudo(one), pseudo(other))
		} else {
			po = fmt.Appendf(po, "%smsgstr %q\n\n", m[0], pseudo(one))
		}
	}
	return func(c *handlers.Config) { c.Catalogues = append(c.Catalogues, po) }
}

func prefer(tab *webtest.Tab, language string) {
	webtest.Call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language})
}

// sees waits for some English as the tour's language has it. Names stay as they are.
func (tr *tour) sees(tab *webtest.Tab, selector, english string) {
	tr.Helper()
	text := english
	if tr.pseudo {
		text = strings.Replace(pseudo(english), pseudo("Chloé"), "Chloé", 1)
	} else if tr.foreign != "" {
		languages, err := locale.Load()
		if err != nil {
			tr.Fatal(err)
		}
		text = strings.TrimSuffix(languages.Choose(tr.foreign).Label(english), english) // part of a message has no translation
	}
	tab.Sees(selector, text)
}

// bareEnglish returns the text on a page in the pseudo-locale that was not looked up.
func (tr *tour) bareEnglish(tab *webtest.Tab) string {
	// What people have typed, and names that the room has stored, are in no catalogue.
	given := append([]string{"Guessroom", "7B Maths", "sh1t"}, tr.typed...)
	for _, name := range namesInView.FindAllStringSubmatch(tr.host.View().Body, -1) {
		given = append(given, name[1])
	}
	return tab.Eval(fmt.Sprintf("(%s)(%q)", bareEnglish, strings.Join(given, " ")))
}

const bareEnglish = `(given) => {
	const words = (text) => text.replace(/\{\w+\}/g, "").match(/\p{L}{2,}/gu) ?? [];
	const names = new Set(words(given)), texts = [];
	for (const e of document.querySelectorAll(":not(#languages a)")) {
		for (const {name, value} of e.attributes) {
			if (/^(aria-label|title|alt|placeholder|data-(slot|empty|repeated|reconnecting|crowded|sending|unanswered|copied))$/.test(name)) texts.push(value);
		}
		if (e.matches("time")) continue; // the browser words it, in the page's language
		for (const node of e.childNodes) {
			if (node instanceof Text) texts.push(e.matches("noscript") ? node.data.replace(/<[^>]*>/g, " ") : node.data);
		}
	}
	for (const rule of document.styleSheets[0].cssRules) texts.push(/^"(.*)"/.exec(rule.style?.content)?.[1] ?? "");
	return [...new Set(texts)].filter(text => words(text).some(word => /[aeiouy]/i.test(word) && !names.has(word))).join("; ");
}`

// clippedText names the translated text that is cut off, or that spills out of its
// button, tile or panel. What can be scrolled to is not clipped.
const clippedText = `(() => {
	const faults = new Set(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
	while (walker.nextNode()) {
		const text = walker.currentNode, parent = text.parentElement;
		if (!/\p{L}{2}/u.test(text.data) || parent.closest("bdi, #map small") || !parent.checkVisibility({visibilityProperty: true})) continue;
		range.selectNodeContents(text);
		const r = range.getBoundingClientRect(), slack = parseFloat(getComputedStyle(parent).fontSize) / 4;
		let scrollsX = false, scrollsY = false;
		for (let box = parent; box; box = box.parentElement) {
			const style = getComputedStyle(box), b = box.getBoundingClientRect();
			if (style.clipPath !== "none") break; // it is for screen readers
			scrollsX ||= style.overflowX === "auto";
			scrollsY ||= style.overflowY === "auto";
			const framed = box.matches("button, .button, .panel, #tiles li");
			const outX = !scrollsX && (framed || style.overflowX === "hidden") && (r.left < b.left - 1 || r.right > b.right + 1);
			const outY = !scrollsY && (framed || style.overflowY === "hidden") && (r.top < b.top - slack || r.bottom > b.bottom + slack);
			if (outX || outY) faults.add(text.data.trim().slice(0, 40) + " by " + box.localName + "#" + box.id + "." + box.className);
			if (outX || outY || style.position === "fixed" || box.matches(".menu .panel")) break;
		}
	}
	return [...faults].join("; ");
})()`

func TestEachViewerOfARoomReadsTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	host, ada := raceForTwo(t, withPseudoLocale(t))
	foreign, _ := ada.Dial("", "Accept-Language", pseudoTag)
	english := ada.Socket("")
	foreign.Until(pseudo("Crack the host’s code"))
	english.Until("Crack the host’s code")
	if got := told(foreign, "k moves\nmove=guess&value=1"); got != "422 "+pseudo("A guess has 4 digits, each from 0 to 5.") {
		t.Errorf("a refusal: %s", got)
	}
	foreign.Send("k moves\nmove=guess&value=0123")
	if frames := readUntil(t, foreign, pseudo("guess 2")); strings.Contains(frames, "exact") {
		t.Errorf("English: %s", frames)
	}
	if frames := readUntil(t, english, "guess 2"); !strings.Contains(frames, "0 exact · 0 near") || strings.Contains(frames, "éé") {
		t.Errorf("not English: %s", frames)
	}
	refusal := host.Do("POST", "moves", "move=set&value=0000", "Accept", "application/json", "Accept-Language", pseudoTag)
	refusal.Want(t, "error.message", "The code is already set.")
}
