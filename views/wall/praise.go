package wall

import (
	"maps"
	"slices"

	"github.com/a-h/templ"
	"github.com/rivo/uniseg"

	"guessroom/views/internal/kit"
)

// praised has the wall's whole width, or else a column.
func praised(s *kit.Scene, tiles map[int]kit.Tile, wide bool) templ.Component {
	var names []string
	for _, side := range slices.Sorted(maps.Keys(tiles)) {
		if tiles[side].Praised {
			names = append(names, s.SideName(side))
		}
	}
	if names == nil {
		return templ.NopComponent
	}
	// The class of each size of type, and how many letters and lines of it the space holds.
	sizes := []nameSpace{{"large", 17, 6}, {"medium", 24, 9}, {"", 28, 11}, {"small", 39, 15}}
	if wide {
		sizes = []nameSpace{{"large", 52, 3}, {"medium", 74, 5}, {"", 87, 6}, {"small", 120, 8}}
	}
	smallest := sizes[len(sizes)-1]
	if i := slices.IndexFunc(sizes, func(size nameSpace) bool { return size.holds(names) == len(names) }); i >= 0 {
		return praiseList(s, s.Show().Praise, sizes[i].class, names, 0)
	}
	smallest.lines-- // for saying how many more there are
	shown := smallest.holds(names)
	return praiseList(s, s.Show().Praise, smallest.class, names[:shown], len(names)-shown)
}

// A nameSpace is the room that a list of names has, at one size of type.
type nameSpace struct {
	class          string
	letters, lines int
}

// holds returns how many of some names fit, each of them whole.
func (space nameSpace) holds(names []string) int {
	const padding = 2
	lines, used := 1, 0
	for i, name := range names {
		width := uniseg.StringWidth(name) + padding
		if used > 0 && used+width > space.letters {
			lines, used = lines+1, 0
		}
		used += width
		if lines > space.lines || width > space.letters {
			return i
		}
	}
	return len(names)
}
