package hub

import "time"

// workerRest is how long a worker waits for another job.
const workerRest = time.Second

// workers carry out sockets' messages. A move needs a deep stack, which thousands of
// waiting readers should not keep, and which costs too much to grow for each one.
type workers chan func()

// do returns when the job is done. It never waits for a worker, but starts another.
func (idle workers) do(job func()) {
	done := make(chan struct{})
	work := func() {
		defer close(done)
		job()
	}
	select {
	case idle <- work:
	default:
		go idle.serve(work)
	}
	<-done
}

func (idle workers) serve(job func()) {
	rest := time.NewTimer(workerRest)
	for {
		job()
		rest.Reset(workerRest)
		select {
		case job = <-idle:
		case <-rest.C:
			return
		}
	}
}
