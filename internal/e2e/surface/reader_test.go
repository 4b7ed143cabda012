package surface

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

func readPage(name string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(root+name))), "\r\n", "\n")
}

// block is a page's block of code. It is for a file if the line before it ends as in: Save this as `a/b.go`:
type block struct{ file, language, text string }

func blocksOf(page string) (blocks []block) {
	pattern := regexp.MustCompile("(?s)(?:`([\\w/]+\\.go)`:\n\n)?```(\\w+)\n(.*?)```")
	for _, match := range pattern.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{file: match[1], language: match[2], text: match[3]})
	}
	return blocks
}

// reader does what a page says, as a new user with an empty home folder.
type reader struct {
	t        *testing.T
	settings testkit.Settings
	// code is where go runs and files are saved, and work is where qauto-mcp runs.
	code, work string
	// printed is the output of the latest command.
	printed []byte
}

func newReader(t *testing.T, code string) *reader {
	installed := t.TempDir()
	path := installed + string(os.PathListSeparator) + os.Getenv("PATH")
	settings := testkit.Home(t).With(testkit.Settings{"PATH": path, "GOBIN": installed, "GOPROXY": "off"})
	// Go keeps these in the home folder, and must not fill them anew.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOFLAGS"} {
		settings[name] = strings.TrimSpace(string(must(exec.Command("go", "env", name).Output())))
	}
	r := &reader{t: t, settings: settings, code: code, work: settings["HOME"]}
	r.run("go telemetry off") // or a process of Go's may still write to the home folder while it is removed
	return r
}

// follow saves the page's files and runs its commands. In a console block, a line without $ must be in the output.
func (r *reader) follow(page string) {
	ran := 0
	for _, block := range blocksOf(page) {
		if block.file != "" {
			r.save(block)
		}
		for line := range strings.Lines(block.text) {
			command, hasPrompt := strings.CutPrefix(line, "$ ")
			switch {
			case block.language == "sh" || block.language == "console" && hasPrompt:
				r.run(command)
				ran++
			case block.language == "console":
				testkit.Contains(r.t, string(r.printed), strings.TrimSuffix(strings.TrimSpace(line), " ..."))
			}
		}
	}
	if ran == 0 {
		r.t.Error("no command was found")
	}
}

func (r *reader) run(line string) {
	words := strings.Fields(line)
	if words[0] == "cd" {
		r.code, r.work = words[1], words[1]
		return
	}
	command := testkit.Command(r.t, r.settings, words[1:]...)
	command.Dir = r.work
	if words[0] != "qauto-mcp" {
		command = exec.Command(words[0], words[1:]...)
		command.Dir = r.code
		// Go needs the rest of the environment, but these could lead a command to the user's own garage.
		command.Env = slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^(QAUTO|MCP|XDG)_`).MatchString)
		for name, value := range r.settings {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	var err error
	if r.printed, err = command.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v\n%s", strings.TrimSpace(line), err, r.printed)
	}
}

// save writes a whole file, or adds the lines of a diff after the lines that the file already has.
func (r *reader) save(block block) {
	path, text := filepath.Join(r.code, block.file), block.text
	if block.language == "diff" {
		before := regexp.MustCompile(`(?m)^ |^\+.*\n`).ReplaceAllString(text, "")
		after := regexp.MustCompile(`(?m)^[ +]`).ReplaceAllString(text, "")
		file := string(must(os.ReadFile(path)))
		testkit.Contains(r.t, file, before)
		text = strings.Replace(file, before, after, 1)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

// copyOf copies the files of a folder that Git does not ignore.
func copyOf(t *testing.T, folder string) string {
	copied := t.TempDir()
	listed := must(exec.Command("git", "-C", folder, "ls-files", "--cached", "--others", "--exclude-standard").Output())
	for name := range strings.FieldsSeq(string(listed)) {
		target := filepath.Join(copied, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(target, must(os.ReadFile(filepath.Join(folder, name))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return copied
}
