package room

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

func computerNames() map[rules.Strength]rules.Phrase {
	return map[rules.Strength]rules.Phrase{rules.Easy: rules.Say("Easy Bot"), rules.Medium: rules.Say("Medium Bot"), rules.Hard: rules.Say("Hard Bot")}
}

// SetLanguage notes the one that somebody's seat reads, for the names that the host
// has the room make up. It is not stored.
func (r *Room) SetLanguage(who sessions.ID, l names.Language) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.languages == nil {
		r.languages = map[rules.Seat]names.Language{}
	}
	if n := r.holding(who); n != rules.Nobody {
		r.languages[n] = l
	}
}
