package webtest

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Frame returns the tab with its eyes on the page's first frame, which must fill the
// window. Expressions then see that frame's document, but not its scripts' variables.
func (tab *Tab) Frame() *Tab {
	return &Tab{t: tab.t, ctx: tab.ctx, close: tab.close, name: tab.name + "'s frame", framed: true}
}

// world returns where the tab's expressions run, which is 0 for the page itself.
func (tab *Tab) world(ctx context.Context) (runtime.ExecutionContextID, error) {
	if !tab.framed {
		return 0, nil
	}
	tree, err := chromedp.Call(ctx, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return 0, err
	}
	frames := tree.FrameTree.ChildFrames
	if len(frames) == 0 {
		return 0, errors.New("the page has no frame")
	}
	world, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames[0].Frame.ID, WorldName: "test"})
	return world.ExecutionContextID, err
}
