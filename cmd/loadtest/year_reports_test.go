package main

import "testing"

func TestARoundIsBlankOnlyIfNobodyHasASkill(t *testing.T) {
	file := []byte("\ufeffname,round_1_skill,round_2_skill,round_3_skill\r\n\"Ada\",,,\r\n\"Ben\",80,,\r\n")
	if blank, err := blankRounds(file, 2); blank != 1 || err != nil {
		t.Errorf("%d blank rounds, want 1: %v", blank, err)
	}
	if _, err := blankRounds(file, 4); err == nil {
		t.Error("a missing round was not noticed")
	}
}
