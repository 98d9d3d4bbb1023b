package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

// firstStart times the server's first start, which migrates a school of an older format. It
// holds the server to the results that the older server gave, if one is named.
func (in *inspection) firstStart(ctx context.Context) error {
	var olderResults string
	before, err := databaseFormat(ctx, in.server.data())
	if err == nil && in.Older != "" {
		olderResults, err = in.olderResults(ctx)
	}
	if err != nil {
		return err
	}
	took, err := in.timeStart(ctx)
	if err != nil {
		return err
	}
	in.figures["first_start_s"], in.figures["first_start_peak_mib"] = took.Seconds(), in.server.peak()
	if in.Older != "" {
		if err := in.compareResults(ctx, olderResults); err != nil {
			return err
		}
	}
	in.server.stop()

	after, err := databaseFormat(ctx, in.server.data())
	if err != nil {
		return err
	}
	in.figures["format_before"], in.figures["format"] = float64(before), float64(after)
	size, err := folderSize(in.server.data())
	in.noteSize("data", size)
	return err
}

// timeStart launches the server, and returns how long it took to answer with its home page.
func (in *inspection) timeStart(ctx context.Context) (time.Duration, error) {
	in.server.stop()
	began := time.Now()
	if err := in.server.launch(ctx); err != nil {
		return 0, err
	}
	visitor := newBrowser(in.server, new(atomic.Int64))
	visitor.patience = longPatience
	r, err := visitor.send(ctx, "/", "")
	return time.Since(began), r.expect(http.StatusOK, err)
}

// olderResults runs the older server on the copy that is about to be measured.
func (in *inspection) olderResults(ctx context.Context) (string, error) {
	older, err := setup{Pin: in.setup.Pin, Binary: in.Older}.install(ctx)
	if err != nil {
		return "", err
	}
	defer older.close()
	if err := os.Symlink(in.server.data(), older.data()); err != nil {
		return "", err
	}
	if err := older.launch(ctx); err != nil {
		return "", err
	}
	defer older.stop()
	return in.comparedResults(ctx, older)
}

// comparedResults returns the last class's CSV without its skills, which each release works out afresh.
// The first class's results are left for their first download.
func (in *inspection) comparedResults(ctx context.Context, s *server) (string, error) {
	file, err := in.ratedResults(ctx, in.school.Classes[len(in.school.Classes)-1].host(s))
	if err != nil {
		return "", err
	}
	lines, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	var kept strings.Builder
	for _, line := range lines {
		for column, cell := range line {
			if !strings.HasSuffix(lines[0][column], "skill") {
				fmt.Fprintf(&kept, "%q ", cell)
			}
		}
		kept.WriteString("\n")
	}
	return kept.String(), err
}

func (in *inspection) compareResults(ctx context.Context, older string) error {
	now, err := in.comparedResults(ctx, in.server)
	if err != nil {
		return err
	}
	if now == older {
		in.figures["same_results_bytes"] = float64(len(now))
		return nil
	}
	same := 0
	for same < min(len(older), len(now)) && older[same] == now[same] {
		same++
	}
	line, from := 1+strings.Count(older[:same], "\n"), max(0, same-60)
	return fmt.Errorf("a class's results have changed, in line %d: %.120q is now %.120q", line, older[from:], now[from:])
}

// folderSize returns the bytes of a folder's files.
func folderSize(folder string) (size int64, err error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return 0, err
	}
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			return 0, err
		}
		size += info.Size()
	}
	return size, nil
}
