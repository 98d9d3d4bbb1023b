package handlers

import (
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions"
)

// Listener returns what takes the messages of a seat's socket.
func (s *Server) Listener(room, token string, seat rules.Seat) hub.Listener {
	return s.listener(livePage{Channel: paint.Channel{Room: room, Reader: paint.Seated, Language: s.languages.Choose("en")}, audience: hub.Audience{Seat: int(seat), Holder: string(sessions.Token(token).ID())}})
}

// Routes returns every method and path, such as "GET /rooms/:id".
func (s *Server) Routes() (routes []string) {
	for _, r := range s.echo.Routes() {
		routes = append(routes, r.Method+" "+r.Path)
	}
	return routes
}
