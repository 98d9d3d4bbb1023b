package browsertest

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/emulation"

	"guessroom/handlers/webtest"
	"guessroom/views/locale"
)

var namesInView = regexp.MustCompile(`"name":"([^"]*)","short_name"`)

func prefer(tab *webtest.Tab, language string) {
	webtest.Call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language})
}

// sees waits for some English as the tour's language has it. Names stay as they are.
func (tr *tour) sees(tab *webtest.Tab, selector, english string) {
	tr.Helper()
	text := english
	if tr.pseudo {
		text = strings.Replace(webtest.Pseudo(english), webtest.Pseudo("Chloé"), "Chloé", 1)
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
	// What people have typed, names that the room has stored and those of files are in no catalogue.
	given := append([]string{"Guessroom", "7B Maths", "sh1t", "player.py", "Player.java"}, tr.typed...)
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
