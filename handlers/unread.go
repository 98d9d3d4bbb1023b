package handlers

import (
	"container/list"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// mostUnread bounds the memory of replies that wait for their callers to read them.
	mostUnread = 32 << 20
	// replyOverhead is about what a waiting reply's connection and goroutine take.
	replyOverhead = 32 << 10
)

// unread are the writes that are under way. Past their budget the oldest are cut off,
// which are those that nobody is reading.
type unread struct {
	mu     sync.Mutex
	writes list.List // of *write, the oldest first
	bytes  int
}

type write struct {
	to    http.ResponseWriter
	bytes int // 0 once it has been cut off
}

func (u *unread) middleware(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Writer = countedWriter{c.Response().Writer, u}
		return next(c)
	}
}

func (u *unread) begin(w *write) *list.Element {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.bytes += w.bytes
	for u.bytes > mostUnread && u.writes.Len() > 0 {
		oldest := u.writes.Front()
		_ = http.NewResponseController(oldest.Value.(*write).to).SetWriteDeadline(time.Now()) // it fails if the connection has closed
		u.remove(oldest)
	}
	return u.writes.PushBack(w)
}

func (u *unread) end(e *list.Element) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.remove(e)
}

func (u *unread) remove(e *list.Element) {
	w := u.writes.Remove(e).(*write)
	u.bytes -= w.bytes
	w.bytes = 0
}

type countedWriter struct {
	http.ResponseWriter
	unread *unread
}

func (w countedWriter) Write(b []byte) (int, error) {
	underWay := w.unread.begin(&write{to: w.ResponseWriter, bytes: len(b) + replyOverhead})
	defer w.unread.end(underWay)
	return w.ResponseWriter.Write(b)
}

// Unwrap is for http.ResponseController.
func (w countedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
