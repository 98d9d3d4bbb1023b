package wall

import (
	"slices"
	"testing"

	"guessroom/views/internal/kit"
)

func TestARacesLeadingBoardsNeverSingleAnybodyOut(t *testing.T) {
	t.Parallel()
	won, unplayed := kit.Tile{Behind: 4, Praised: true}, kit.Tile{Behind: kit.Last}
	behind := func(n int) kit.Tile { return kit.Tile{Behind: n} }
	for name, race := range map[string]struct {
		tiles []kit.Tile
		want  []int
	}{
		"a pair":                     {[]kit.Tile{behind(900), unplayed}, []int{0, 1}},
		"the better half":            {[]kit.Tile{behind(900), behind(100), behind(500), behind(300)}, []int{1, 3}},
		"at most three":              {[]kit.Tile{behind(80), behind(70), behind(60), behind(50), behind(40), behind(30), behind(20), behind(90)}, []int{4, 5, 6}},
		"only those who have played": {[]kit.Tile{unplayed, behind(100), unplayed, unplayed}, []int{1}},
		"not the last to finish":     {[]kit.Tile{won, behind(100), won}, []int{0, 2}},
	} {
		tiles := map[int]kit.Tile{}
		var sides, racing []int
		for side, tile := range race.tiles {
			tiles[side], sides = tile, append(sides, side)
			if !tile.Praised {
				racing = append(racing, side)
			}
		}
		if got := worthShowing(tiles, sides, racing, 2*len(racing) <= len(sides)); !slices.Equal(got, race.want) {
			t.Errorf("%s: the sides %v are shown, want %v", name, got, race.want)
		}
	}
}
