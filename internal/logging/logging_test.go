package logging

import "testing"

func TestSecretsAreMaskedAtAnyDepth(t *testing.T) {
	const nested = `{"a":[{"oldPassword":"x","Set-Cookie":["y"]}],"SID":1,"email":"e"}`
	for document, want := range map[string]string{
		nested: `{"SID":"***","a":[{"Set-Cookie":"***","oldPassword":"***"}],"email":"e"}`,
		`{"path":"/a?pwd=x","headers":"Cookie: y"}`:     `{"headers":"***","path":"/a"}`,
		`{"path":"/calendar/K3Y.ics","content":"JVBE"}`: `{"content":"***","path":"/calendar/***"}`,
		`{"password":"x`: "(14 bytes, not JSON)",
	} {
		if got := MaskJSON([]byte(document)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
