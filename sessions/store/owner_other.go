//go:build !unix

package store

// giveToOwner has nothing to do where a file takes its rights from its folder.
func giveToOwner(_, _ string) error { return nil }
