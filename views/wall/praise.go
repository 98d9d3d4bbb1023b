package wall

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/rivo/uniseg"

	"guessroom/views/internal/kit"
)

// These are the widths that the list of the praised can have, in rem.
const (
	besideLanes = 25
	besideStage = 34
	wholeWall   = 76
)

// widthWithoutLanes returns the width that a game leaves. A race has no stage.
func widthWithoutLanes(show kit.Show) int {
	if show.Race {
		return wholeWall
	}
	return besideStage
}

// praised names those who have done well, in the largest type that holds them all.
func praised(s *kit.Scene, tiles map[int]kit.Tile, width int) templ.Component {
	var names []string
	for _, side := range sidesWhose(tiles, func(t kit.Tile) bool { return t.Praised }) {
		names = append(names, s.SideName(side))
	}
	if names == nil {
		return templ.NopComponent
	}
	sizes := nameSpaces(width, len(tiles))
	smallest := sizes[len(sizes)-1]
	if i := slices.IndexFunc(sizes, func(size nameSpace) bool { return size.holds(names) == len(names) }); i >= 0 {
		return praiseList(s, s.Show().Praise, sizes[i].class, names, 0)
	}
	smallest.lines-- // for saying how many more there are
	shown := smallest.holds(names)
	return praiseList(s, s.Show().Praise, smallest.class, names[:shown], len(names)-shown)
}

// sidesWhose returns the sides whose tiles pass a test, in order.
func sidesWhose(tiles map[int]kit.Tile, test func(kit.Tile) bool) (sides []int) {
	for side, t := range tiles {
		if test(t) {
			sides = append(sides, side)
		}
	}
	slices.Sort(sides)
	return sides
}

// A nameSpace is the room that a list of names has, at one size of type.
type nameSpace struct {
	class          string
	letters, lines int
}

// nameSpaces returns the room at each size of type in the style sheet, from the largest.
func nameSpaces(width, sides int) (spaces []nameSpace) {
	const letterWidth, lineHeight = 0.61, 1.75 // in em
	height := 27.0
	switch {
	case width == wholeWall: // where the code stands above the names
		height = 15.5
	case sides > 60: // where the crowd's tiles take several rows
		height = 22
	}
	for _, size := range []struct {
		class string
		rem   float64
	}{{"large", 2.4}, {"medium", 1.7}, {"", 1.45}, {"small", 1.05}} {
		spaces = append(spaces, nameSpace{size.class, int(float64(width) / size.rem / letterWidth), int(height / size.rem / lineHeight)})
	}
	return spaces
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
