package main

import (
	"crypto/tls"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestFailedOrdersBackOffAndTheHealthCheckMakesNone(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		began, refusal := time.Now(), errors.New("refused")
		var orders []time.Duration
		b := &backoff{order: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			orders = append(orders, time.Since(began))
			return nil, refusal
		}}
		check, visit := &tls.ClientHelloInfo{}, &tls.ClientHelloInfo{ServerName: "games.school.example"}
		for range 180 {
			_, _ = b.get(check)
			_, _ = b.get(visit)
			time.Sleep(time.Minute)
		}
		if want := []time.Duration{0, 10 * time.Minute, 70 * time.Minute, 130 * time.Minute}; !slices.Equal(orders, want) {
			t.Errorf("it ordered at %v", orders)
		}

		refusal = nil
		time.Sleep(time.Hour)
		_, before := b.get(check)
		_, visited := b.get(visit)
		if _, after := b.get(check); before == nil || visited != nil || after != nil {
			t.Errorf("the check got %v, then a visit %v, then the check %v", before, visited, after)
		}
	})
}
