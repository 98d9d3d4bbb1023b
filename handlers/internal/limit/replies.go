package limit

import (
	"net/http"
	"time"
)

// replyOverhead is about what a waiting reply's connection and goroutine take.
const replyOverhead = 32 << 10

// CountWrites returns a writer that waits in an Evictor during each write, at the cost of its bytes.
func CountWrites(w http.ResponseWriter, unread *Evictor) http.ResponseWriter {
	return &countedWriter{w, unread}
}

type countedWriter struct {
	http.ResponseWriter
	unread *Evictor
}

func (w *countedWriter) Write(b []byte) (int, error) {
	w.unread.Add(w, len(b)+replyOverhead)
	defer w.unread.Remove(w)
	return w.ResponseWriter.Write(b)
}

func (w *countedWriter) CutOff() {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now()) // it fails only on a closed connection
}

// Unwrap is for http.ResponseController.
func (w *countedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
