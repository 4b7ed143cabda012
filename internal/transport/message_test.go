package transport

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

func TestTheLimitsOfAMessage(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, test := range map[string]struct {
		message string
		want    *jsonrpc.Error
	}{
		"as deep as allowed":   {nested(maxMessageDepth), nil},
		"one deeper":           {nested(maxMessageDepth + 1), errTooDeep},
		"brackets in a string": {`"\"` + nested(100) + `"`, nil},
		"after a backslash":    {`["\\",` + nested(100) + `]`, errTooDeep},
		"as large as allowed":  {"{}" + strings.Repeat(" ", maxMessageBytes-2), nil},
		"one larger":           {"{}" + strings.Repeat(" ", maxMessageBytes-1), errTooLarge},
		"a byte order mark":    {"\uFEFF{}\r\n", nil},
	} {
		if got := checkMessage([]byte(test.message)); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
