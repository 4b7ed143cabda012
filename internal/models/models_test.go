package models

import (
	"fmt"
	"testing"
)

func TestRoundIsATills(t *testing.T) {
	for value, want := range map[float64]float64{1.005: 1.01, 2.675: 2.68, 1.0049: 1, 999999.995: 1000000, 37.85411784: 37.85, -1.005: -1.01} {
		if got := Round(value, 2); got != want {
			t.Errorf("Round(%v) = %v, want %v", value, got, want)
		}
	}
}

func TestACallerPrintsWithoutItsSecrets(t *testing.T) {
	if printed := fmt.Sprintf("%v %+[1]v", Caller{Account: "a", Password: "p", SID: "s"}); printed != "a a" {
		t.Errorf("a caller prints as %s", printed)
	}
}
