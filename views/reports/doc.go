// Package reports draws the pages about the past: results, progress, a round's games,
// reviews, replays and a contest's standings.
package reports
