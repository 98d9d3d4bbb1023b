// Package desk draws the host's pages: the desk, the class list and the slips.
package desk
