package inspect

import (
	"regexp"
	"sync"
)

// pattern is compiled when it is first used. Compiling all of them would add a fifth to each start of the server.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
