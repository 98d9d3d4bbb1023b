package browsertest

import (
	"path/filepath"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestScreensOfADownloadThatWaitsForItsSkills(t *testing.T) {
	t.Parallel()
	released, downloads := make(chan struct{}), t.TempDir()
	host := webtest.Host(t, webtest.Serve(t, webtest.WithReviewsAfter(released)).Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	ada.Move("guess", "5555")
	host.Start("highlow", "computer", "calls", "1")
	ada.Move("call", "higher")
	browser := webtest.NewBrowser(t)
	laptop, phone := browser.Device("teacher", webtest.Laptop), browser.Device("Ada", webtest.Phone)
	laptop.Tolerate("503")
	phone.Tolerate("503")
	laptop.As(host, "results").SaveDownloads(downloads)
	laptop.Click("#workbook")
	laptop.Sees("#so-far", "1 of 2")
	laptop.Shoot("download-waiting")
	phone.As(ada, "progress").Sees("#so-far", "1 of 2")
	phone.Shoot("phone-progress-waiting")

	close(released)
	phone.Sees("h1", "Your progress")
	laptop.Sees("h1", "Your download is starting")
	laptop.Shoot("download-starting")
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(downloads, "*.xlsx")); len(files) == 1 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal("the workbook was not saved")
		}
	}
}
