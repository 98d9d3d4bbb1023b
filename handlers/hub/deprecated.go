package hub

import (
	"io"
	"net/http"

	"github.com/gorilla/websocket"
)

// A Reply is an audience's own regions, as a page has been sent them by other means.
//
// Deprecated: send an Answer, which needs no help to stay in order with the frames.
type Reply struct {
	Audience Audience
	Page     string
	Own
}

// Serve is Connect for a page that may ask nothing.
//
// Deprecated: use Connect.
func (h *Hub) Serve(room string, a Audience, page string, conn *websocket.Conn, left func()) { //nolint:revive // the names are released
	h.Connect(room, a, conn, func(io.Reader) Answer { return Answer{Status: http.StatusForbidden} }, left)
}
