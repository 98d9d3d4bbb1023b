package handlers_test

import (
	"net/http"
	"net/url"

	"guessroom/handlers/webtest"
)

type (
	fields = webtest.Fields
	client = webtest.Client
)

// postForm posts as a browser without scripts does. The fields are names and values in turn.
func postForm(c *client, path string, fields ...string) webtest.Reply {
	c.T.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return c.Stranger().Do(http.MethodPost, path, form.Encode(), "Cookie", "guessroom="+c.Token)
}
