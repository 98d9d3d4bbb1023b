package handlers

// Routes returns every method and path, such as "GET /rooms/:id".
func (s *Server) Routes() (routes []string) {
	for _, r := range s.echo.Routes() {
		routes = append(routes, r.Method+" "+r.Path)
	}
	return routes
}
