// Package browsertest tests the pages in real browsers, against a real server.
package browsertest

import "guessroom/handlers/webtest"

type (
	fields = webtest.Fields
	client = webtest.Client
)
