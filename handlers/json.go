package handlers

import (
	"math"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
)

// The names in this file are a contract with programs: add, but never change.

type viewJSON struct {
	Room     string         `json:"room"`
	Version  int            `json:"version"`
	Title    string         `json:"title"`
	Finished bool           `json:"finished"`
	Token    sessions.Token `json:"token,omitempty"`
	*deskJSON
	You     *youJSON     `json:"you,omitempty"`
	Players []playerJSON `json:"players"`
	Round   *roundJSON   `json:"round"`
}

type deskJSON struct {
	PIN    string `json:"pin"`
	Key    string `json:"key"`
	Listed bool   `json:"listed"`
}

type youJSON struct {
	Seat rules.Seat `json:"seat"`
	Name string     `json:"name"`
	Turn string     `json:"turn"`
	Host bool       `json:"host"`
}

type playerJSON struct {
	Seat    rules.Seat `json:"seat"`
	Name    string     `json:"name"`
	Points  int        `json:"points"`
	Rank    int        `json:"rank"`
	Present bool       `json:"present"`
}

type roundJSON struct {
	Number      int        `json:"number"`
	Game        string     `json:"game"`
	Setter      rules.Seat `json:"setter"`
	Over        bool       `json:"over"`
	SecondsLeft *int       `json:"seconds_left"`
	Board       any        `json:"board"`
	Hand        any        `json:"hand,omitempty"`
}

func toJSON(v room.View) viewJSON {
	out := viewJSON{Room: v.ID, Version: v.Version, Title: v.Title, Finished: v.Finished, Players: make([]playerJSON, len(v.Players))}
	for i, p := range v.Players {
		out.Players[i] = playerJSON{Seat: p.Seat, Name: p.Name, Points: p.Points, Rank: p.Rank, Present: p.Present}
	}
	if r := v.Round; r != nil {
		out.Round = &roundJSON{Number: r.Number, Game: r.Game, Setter: r.Setter, Over: r.Over, Board: r.Board}
		if !r.Due.IsZero() {
			out.Round.SecondsLeft = new(max(0, int(math.Ceil(time.Until(r.Due).Seconds()))))
		}
	}
	if you := v.You; you != nil {
		out.You = &youJSON{Seat: you.Seat, Name: you.Name, Turn: you.Turn, Host: you.Desk != nil}
		out.deskJSON = toDeskJSON(you.Desk)
		if out.Round != nil {
			out.Round.Hand = you.Hand
		}
	}
	return out
}

func toDeskJSON(d *room.Desk) *deskJSON {
	if d == nil {
		return nil
	}
	return &deskJSON{PIN: d.PIN, Key: d.Key, Listed: d.Listed}
}

type listingJSON struct {
	Room    string `json:"room"`
	Title   string `json:"title"`
	Players int    `json:"players"`
}
