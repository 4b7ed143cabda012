package page

import (
	"embed"
	"path"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

//go:embed web/*.html web/*.js web/*.css web/*/*
var web embed.FS

var (
	appScript = sync.OnceValue(func() string { return minified(js.Minify, joined("main.js")) })
	style     = sync.OnceValue(func() string {
		return minified(css.Minify, source("page.css")+source("reports/reports.css"))
	})
)

func savedScript() string { return minified(js.Minify, joined("saved.js")) }

func assemble(head, data, script string) string {
	return strings.NewReplacer(
		"<!-- head -->", head,
		"<!-- style -->", "<style>"+style()+"</style>",
		"<!-- data -->", data,
		"<!-- script -->", `<script type="module">`+script+"</script>",
	).Replace(source("page.html"))
}

// joined returns a module and all that it imports as one, each after its own imports, so the build needs no bundler.
// For this to work, each import must be one line, and no two modules may declare the same name.
func joined(entry string) string {
	var script strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		for line := range strings.Lines(source(name)) {
			if strings.HasPrefix(line, "import ") {
				add(path.Join(path.Dir(name), strings.Split(line, `"`)[1]))
			} else {
				script.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
	}
	add(entry)
	// Inside a function the minifier may shorten the names.
	return "(() => {\n\"use strict\";\n" + script.String() + "})();"
}

// The files are embedded, so a failure of these two is a bug, and every test of the page meets it.

func source(name string) string {
	content, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}

func minified(minifier minify.MinifierFunc, code string) string {
	var small strings.Builder
	if err := minifier(minify.New(), &small, strings.NewReader(code), nil); err != nil {
		panic(err)
	}
	return small.String()
}
