package session

import (
	"encoding/base64"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

func TestAHandleShowsNothingAndOpensOnlyWhereItWasMade(t *testing.T) {
	const email, sid = "a;b@example.com", "s%3Athe-sid.signature"
	handle := newSealer("secret", "one").seal(email, sid)
	if caller := newSealer("secret", "one").open(handle); caller != (models.Caller{Account: email, SID: sid}) {
		t.Errorf("it opens as %#v", caller)
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(handle, models.HandlePrefix))
	if strings.Contains(string(sealed), "the-sid") || strings.Contains(string(sealed), "example") {
		t.Errorf("it shows %q", sealed)
	}
	for _, other := range []sealer{newSealer("another", "one"), newSealer("secret", "two"), newSealer("", "one")} {
		if caller := other.open(handle); caller.Refusal == nil {
			t.Errorf("it opens elsewhere, as %s", caller)
		}
	}
}

func FuzzHandle(f *testing.F) {
	f.Add("", uint(0), byte(1))
	f.Add("${SESSION}", uint(30), byte(32))
	sealer := newSealer("secret", "")
	handle := sealer.seal("driver@example.com", "sid")
	f.Fuzz(func(t *testing.T, invented string, at uint, flip byte) {
		changed := []byte(handle)
		changed[at%uint(len(changed))] ^= max(flip, 1)
		for _, forged := range []string{invented, string(changed), handle[:at%uint(len(handle))]} {
			caller := sealer.open(forged)
			if !models.HasCode(caller.Refusal, models.NotSignedIn) || caller.Account+caller.SID != "" {
				t.Errorf("%q opens as %#v", forged, caller)
			}
		}
	})
}
