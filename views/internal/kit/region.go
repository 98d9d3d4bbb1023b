package kit

import (
	"context"
	"io"

	"github.com/a-h/templ"
)

// A Region is one element of a room's page, with the id ID, which can be sent
// on its own. A page always has the same regions, though some may be empty.
type Region struct {
	ID string
	// Element is the region without its Parts, which are its children.
	Element templ.Component
	Parts   []Region
	// Common, unless it is empty, names a region that is the same at every table at one moment.
	Common string
}

// Render draws the region with its parts in place.
func (r Region) Render(ctx context.Context, w io.Writer) error {
	parts := make([]templ.Component, len(r.Parts))
	for i, part := range r.Parts {
		parts[i] = part
	}
	return r.Element.Render(templ.WithChildren(ctx, templ.Join(parts...)), w)
}

// A Plain component is a comparable value that draws the same whenever it is equal,
// so an unchanged one need not be drawn again. It embeds IsPlain.
type Plain interface {
	templ.Component
	plain()
}

// IsPlain marks a component as Plain.
type IsPlain struct{}

func (IsPlain) plain() {}
