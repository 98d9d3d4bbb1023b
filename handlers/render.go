package handlers

import (
	"bytes"
	"context"

	"github.com/a-h/templ"

	"guessroom/handlers/hub"
	"guessroom/views"
)

// partRegions are the Shared regions of each table that one painting has drawn, by its name,
// and those that tables have in common, by theirs.
type partRegions map[string][]hub.Region

func (drawn partRegions) renderOwn(scene views.Scene) (own hub.Own, err error) {
	timer := scene.Timer()
	own = hub.Own{Stamp: hub.Stamp{Version: scene.Version, Due: timer.Due, Span: timer.Span}, Apart: scene.Apart()}
	own.Regions, err = renderRegions(scene.Own())
	if err != nil || !scene.Alone() {
		return own, err
	}
	part := partName(scene.Round.Number, scene.Round.Table)
	if drawn[part] == nil {
		drawn[part], err = drawn.render(scene.Shared())
	}
	own.Part = hub.Part{Name: part, Regions: drawn[part], Secluded: scene.Secluded()}
	return own, err
}

func (drawn partRegions) render(regions []views.Region) (rendered []hub.Region, err error) {
	for _, region := range regions {
		one := drawn[region.Common]
		if one == nil {
			one, err = renderRegions([]views.Region{region})
			if err != nil {
				return nil, err
			}
		}
		if region.Common != "" {
			drawn[region.Common] = one
		}
		rendered = append(rendered, one...)
	}
	return rendered, nil
}

func renderRegions(regions []views.Region) ([]hub.Region, error) { return new(canvas).render(regions) }

// A canvas remembers what it last rendered, and does not draw a views.Plain
// element again while it is unchanged. Most of a room's tiles are.
type canvas struct {
	drawn    []views.Region
	rendered []hub.Region
}

func (c *canvas) render(regions []views.Region) ([]hub.Region, error) {
	plain := templ.InitializeContext(context.Background())
	rn := renderer{buffer: templ.GetBuffer(), plain: plain, slotted: templ.WithChildren(plain, templ.Raw(hub.Slot))}
	defer templ.ReleaseBuffer(rn.buffer)
	rendered, err := rn.render(regions, *c)
	if err == nil {
		c.drawn, c.rendered = regions, rendered
	}
	return rendered, err
}

// A renderer draws each region apart from its parts.
type renderer struct {
	buffer         *bytes.Buffer
	plain, slotted context.Context
}

func (rn renderer) render(regions []views.Region, before canvas) (rendered []hub.Region, err error) {
	rendered = make([]hub.Region, len(regions))
	for i, region := range regions {
		var old views.Region
		if i < len(before.drawn) {
			old, rendered[i] = before.drawn[i], before.rendered[i]
		}
		r := &rendered[i]
		if _, plain := region.Element.(views.Plain); !plain || region.Element != old.Element || len(region.Parts) != len(old.Parts) {
			r.HTML, err = rn.draw(region)
			if err != nil {
				return nil, err
			}
		}
		if r.ID != region.ID { // the hub compares the old string with itself sooner
			r.ID = region.ID
		}
		r.Parts, err = rn.render(region.Parts, canvas{old.Parts, r.Parts})
		if err != nil {
			return nil, err
		}
	}
	return rendered, nil
}

func (rn renderer) draw(region views.Region) ([]byte, error) {
	ctx := rn.plain
	if len(region.Parts) > 0 {
		ctx = rn.slotted
	}
	rn.buffer.Reset()
	err := region.Element.Render(ctx, rn.buffer)
	return bytes.Clone(rn.buffer.Bytes()), err
}
