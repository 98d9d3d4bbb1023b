package api

import (
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// SignIn returns a teacher's username, with a token that stands for them.
func SignIn(username string, token sessions.Token) any {
	return map[string]string{"teacher": username, "token": string(token)}
}

// Classes returns a teacher's rooms.
func Classes(taught []store.Summary) any {
	rooms := []map[string]string{}
	for _, r := range taught {
		rooms = append(rooms, map[string]string{"room": r.ID, "title": r.Title})
	}
	return map[string]any{"rooms": rooms}
}
