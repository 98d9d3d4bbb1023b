package main

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/pprof" // nothing serves the default mux, on which it registers
	"runtime"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"guessroom/handlers"
	"guessroom/sessions/store"
)

// A monitor is what the operator can see of requests. The names of its metrics
// are a contract.
type monitor struct {
	log      *slog.Logger
	requests *prometheus.HistogramVec // nil without --metrics
}

func newMonitor(metrics bool, log *slog.Logger) monitor {
	if !metrics {
		runtime.MemProfileRate = 0 // nobody can ask for the profile
		return monitor{log: log}
	}
	return monitor{log: log, requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "guessroom_request_duration_seconds", Help: "The time taken to answer requests, some of which wait for news.",
		Buckets: []float64{0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 25},
	}, []string{"route", "status"})}
}

// observer returns what notes a request, or nil if nobody would see it.
func (m monitor) observer(ctx context.Context) func(route string, status int, took time.Duration) {
	if m.requests == nil && !m.log.Enabled(ctx, slog.LevelDebug) {
		return nil
	}
	return func(route string, status int, took time.Duration) {
		m.log.Debug("request", "route", route, "status", status, "took", took)
		if m.requests != nil {
			m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
		}
	}
}

func (m monitor) handler(app *handlers.Server, db *store.Store) http.Handler {
	gauge := func(name, help string, value func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	counter := func(name, help string, value func() int) prometheus.Collector {
		return prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		m.requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("guessroom_rooms", "Rooms in memory.", func() int { return app.Census().Rooms }),
		gauge("guessroom_players", "Seats with a page open, hosts' too.", func() int { return app.Census().Players }),
		gauge("guessroom_spectators", "Spectators connected.", func() int { return app.Census().Spectators }),
		counter("guessroom_store_changes_total", "Moves and other changes stored.", func() int { return db.Counts().Changes }),
		counter("guessroom_store_syncs_total", "Transactions written to disk.", func() int { return db.Counts().Syncs }),
		counter("guessroom_store_failures_total", "Transactions that the disk refused.", func() int { return db.Counts().Failures }),
	)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	// There is no cmdline, which can hold the password.
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
