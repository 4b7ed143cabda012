package server

import "testing"

func TestTheDeclarationsHaveNoMistake(t *testing.T) {
	if err := Check(); err != nil {
		t.Error(err)
	}
}
