package webtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Axe returns the source of axe-core, which .ci/run installs from npm. Without
// it the test is skipped.
func Axe(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile(inRepository(".ci/node_modules/axe-core/axe.min.js"))
	if err != nil {
		Missing(t, "axe-core", "Install it with: npm ci --prefix .ci")
	}
	return string(source)
}

// Audit returns what axe-core finds wrong with the page, by WCAG 2.2 AA and its
// own best practices, or "".
func (tab *Tab) Audit(axe string) string {
	tab.t.Helper()
	if tab.Eval("typeof axe") == "undefined" {
		tab.Eval(axe + ";0")
	}
	// What a sticky bar half covers depends only on how far the page has been scrolled, so the bars let go meanwhile.
	tab.Eval(`window.bars = [...document.querySelectorAll("body *")].filter(e => getComputedStyle(e).position === "sticky"); bars.forEach(e => e.style.position = "static"); 0`)
	defer tab.Eval(`bars.forEach(e => e.style.position = ""); 0`)
	return tab.Eval(`axe.run({
		runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"], resultTypes: ["violations"], preload: false,
	}).then(r => r.violations.map(v => v.id + " at " + v.nodes[0].target + " (" + v.nodes.length + "): " + v.nodes[0].failureSummary).join("\n"))`)
}

// inRepository returns where a file of the repository is, whichever package is being tested.
func inRepository(path string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "../..", path)
}
