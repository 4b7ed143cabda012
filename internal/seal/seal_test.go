package seal

import "testing"

func TestATextOpensOnlyWithItsKeyAndPurpose(t *testing.T) {
	key := NewKey("a secret")
	text := key.Seal("handle", "ann")
	if content, ok := NewKey("a secret").Open("handle", text); !ok || content != "ann" {
		t.Errorf("the same secret opened %q, %v", content, ok)
	}
	if text == key.Seal("handle", "ann") {
		t.Error("equal contents can be told from their texts")
	}
	for name, test := range map[string]struct {
		key           Key
		purpose, text string
	}{
		"another key":     {NewKey("another secret"), "handle", text},
		"another purpose": {key, "token", text},
		"cut short":       {key, "handle", text[:len(text)-4]},
		"empty":           {key, "handle", ""},
		"not base64":      {key, "handle", text + "!"},
	} {
		if content, ok := test.key.Open(test.purpose, test.text); ok || content != "" {
			t.Errorf("%s: opened %q, %v", name, content, ok)
		}
	}
}
