package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// reportsPerRoom is how many reports the server sends for one room at once.
const reportsPerRoom = 4

// download gets a report of the host's room. It asks again for as long as the server says to, and counts how often.
func download(ctx context.Context, host *browser, route string) (file []byte, retries int, err error) {
	ctx, cancel := context.WithTimeout(ctx, longPatience)
	defer cancel()
	for ; ; retries++ {
		r, err := host.send(ctx, host.room+route, "")
		later := r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable
		if !later || !sleep(ctx, 250*time.Millisecond) {
			return r.body, retries, r.expect(http.StatusOK, err)
		}
	}
}

// firstResults downloads the CSV of a class whose teacher has never asked for it.
func (in *inspection) firstResults(ctx context.Context) error {
	if err := in.server.restart(ctx); err != nil {
		return err
	}
	began := time.Now()
	file, retries, err := download(ctx, in.school.Classes[0].host(in.server), "/results.csv")
	if err != nil {
		return err
	}
	in.figures["results_s"], in.figures["results_retries"] = time.Since(began).Seconds(), float64(retries)
	finished := in.school.Rounds - 1
	blank, err := blankRounds(file, finished)
	if err != nil {
		return err
	}
	in.figures["results_rated_rounds"], in.figures["results_blank_rounds"] = float64(finished-blank), float64(blank)
	if blank > 0 {
		return fmt.Errorf("skill is blank in %d of %d finished rounds", blank, finished)
	}
	return nil
}

// blankRounds counts those of a CSV's first rounds in which no pupil has a skill. One
// pupil's can fairly be blank, as after a lucky second guess.
func blankRounds(file []byte, rounds int) (blank int, err error) {
	lines, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		return 0, err
	}
	if len(lines) == 0 {
		return 0, errors.New("the CSV is empty")
	}
	for round := 1; round <= rounds; round++ {
		column := slices.Index(lines[0], fmt.Sprintf("round_%d_skill", round))
		if column < 0 {
			return 0, fmt.Errorf("the CSV has no round %d", round)
		}
		if !slices.ContainsFunc(lines[1:], func(line []string) bool { return line[column] != "" }) {
			blank++
		}
	}
	return blank, nil
}

// ratedResults returns a class's CSV once every finished round has its skills. It asks
// again while that brings more of them, since an older server rates only so many for each request.
func (in *inspection) ratedResults(ctx context.Context, host *browser) ([]byte, error) {
	for blankBefore := in.school.Rounds; ; {
		file, _, err := download(ctx, host, "/results.csv")
		if err != nil {
			return nil, err
		}
		blank, err := blankRounds(file, in.school.Rounds-1)
		if err != nil || blank == 0 {
			return file, err
		}
		if blank >= blankBefore {
			return nil, fmt.Errorf("skill stays blank in %d finished rounds", blank)
		}
		blankBefore = blank
	}
}

// workbooks measures ever more downloads at once. Their classes are rated first, so that the figures are the workbooks' own.
func (in *inspection) workbooks(ctx context.Context) error {
	for _, count := range []int{1, 8, 40} {
		needed := (count + reportsPerRoom - 1) / reportsPerRoom
		classes := in.school.Classes[:min(needed, len(in.school.Classes))]
		if err := in.rate(ctx, classes); err != nil {
			return err
		}
		if err := in.workbooksAtOnce(ctx, classes, count); err != nil {
			return fmt.Errorf("%d at once: %w", count, err)
		}
	}
	return nil
}

func (in *inspection) rate(ctx context.Context, classes []oldClass) error {
	if err := in.server.restart(ctx); err != nil {
		return err
	}
	for _, c := range classes {
		if _, err := in.ratedResults(ctx, c.host(in.server)); err != nil {
			return err
		}
	}
	return nil
}

// workbooksAtOnce uses a new server, which has no memory left over from earlier work, and has opened the classes.
func (in *inspection) workbooksAtOnce(ctx context.Context, classes []oldClass, count int) error {
	if err := in.server.restart(ctx); err != nil {
		return err
	}
	for _, c := range classes {
		if _, err := c.host(in.server).load(ctx); err != nil {
			return err
		}
	}
	if err := in.server.forgetPeak(); err != nil {
		return err
	}
	before, began := in.server.resident(), time.Now()
	var downloads errgroup.Group
	var allRetries atomic.Int64
	for i := range count {
		downloads.Go(func() error {
			file, retries, err := download(ctx, classes[i%len(classes)].host(in.server), "/results.xlsx")
			allRetries.Add(int64(retries))
			if err != nil {
				return err
			}
			_, err = zip.NewReader(bytes.NewReader(file), int64(len(file))) // a workbook that was cut short has no index
			return err
		})
	}
	if err := downloads.Wait(); err != nil {
		return err
	}
	name, peak := fmt.Sprint("workbooks_", count), in.server.peak()
	in.figures[name+"_s"], in.figures[name+"_retries"] = time.Since(began).Seconds(), float64(allRetries.Load())
	in.figures[name+"_extra_mib"], in.figures[name+"_peak_mib"] = peak-before, peak
	return nil
}
