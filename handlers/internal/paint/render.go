package paint

import (
	"bytes"
	"context"

	"github.com/a-h/templ"

	"guessroom/handlers/internal/hub"
	"guessroom/views"
)

// A canvas remembers the regions that were last rendered on it. One that looks the same needs no new
// bytes, and a views.Plain element that is unchanged is not even drawn. Most of a room's tiles are such.
type canvas []drawing

// A drawing keeps no element but a plain one, since any other holds on to a whole view.
type drawing struct {
	plain views.Plain
	html  []byte
	parts canvas
}

// A renderer draws regions of one moment, each apart from its parts. It must be closed.
type renderer struct {
	buffer        *bytes.Buffer
	bare, slotted context.Context
	common        map[string]hub.Region // the regions that tables have in common, by their Common name
}

func newRenderer() renderer {
	bare := templ.InitializeContext(context.Background())
	return renderer{buffer: templ.GetBuffer(), bare: bare, slotted: templ.WithChildren(bare, templ.Raw(hub.Slot)), common: map[string]hub.Region{}}
}

func (rn renderer) close() { templ.ReleaseBuffer(rn.buffer) }

// Render draws a region by itself, as an answer or a frame carries it.
func Render(region views.Region) ([]hub.Region, error) {
	rn := newRenderer()
	defer rn.close()
	return rn.render([]views.Region{region}, new(canvas))
}

func (rn renderer) render(regions []views.Region, on *canvas) (rendered []hub.Region, err error) {
	if len(*on) != len(regions) {
		resized := make(canvas, len(regions))
		copy(resized, *on)
		*on = resized
	}
	rendered = make([]hub.Region, len(regions))
	for i, region := range regions {
		rendered[i], err = rn.renderOne(region, &(*on)[i])
		if err != nil {
			return nil, err
		}
	}
	return rendered, nil
}

func (rn renderer) renderOne(region views.Region, last *drawing) (hub.Region, error) {
	if common, drawn := rn.common[region.Common]; drawn {
		return common, nil
	}
	html, err := rn.drawUnlessKept(region, last)
	if err != nil {
		return hub.Region{}, err
	}
	parts, err := rn.render(region.Parts, &last.parts)
	rendered := hub.Region{ID: region.ID, HTML: html, Parts: parts}
	if region.Common != "" {
		rn.common[region.Common] = rendered
	}
	return rendered, err
}

// drawUnlessKept returns the last drawing's own bytes if the region looks the same, as most do.
func (rn renderer) drawUnlessKept(region views.Region, last *drawing) ([]byte, error) {
	plain, _ := region.Element.(views.Plain)
	if plain != nil && plain == last.plain && len(region.Parts) == len(last.parts) {
		return last.html, nil
	}
	ctx := rn.bare
	if len(region.Parts) > 0 {
		ctx = rn.slotted
	}
	rn.buffer.Reset()
	if err := region.Element.Render(ctx, rn.buffer); err != nil {
		return nil, err
	}
	last.plain = plain
	if !bytes.Equal(last.html, rn.buffer.Bytes()) {
		last.html = bytes.Clone(rn.buffer.Bytes())
	}
	return last.html, nil
}
