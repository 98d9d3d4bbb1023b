package webtest

// Answer answers the client's puzzle with what solve makes of the room's JSON.
func (c *Client) Answer(solve func(view string) string) Reply {
	c.T.Helper()
	view := c.View()
	move := map[string]string{"mastermind": "guess", "highlow": "call"}[view.Text("round.game")]
	return c.OK(c.Post("moves", Fields{"move": move, "value": solve(view.Body)}))
}
