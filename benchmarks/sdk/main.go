// Command sdk times chartplan's Go binding beside Helm's SDK in one process, and a batch on two threads against one.
//
// usage: sdk [-runs N] [-inputs FOLDER] CHART...
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
)

const (
	releaseName = "demo"
	namespace   = "apps"
	kubeVersion = "1.34.3"
)

// A subject is a chart, with the values that it cannot do without.
type subject struct {
	name, path string
	values     []byte
}

func readSubject(path, inputs string) (s subject, err error) {
	s.name = filepath.Base(path)
	if s.path, err = filepath.EvalSymlinks(path); err != nil {
		return s, err
	}
	s.values, err = os.ReadFile(filepath.Join(inputs, s.name+".yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	return s, err
}

func run() error {
	runs := flag.Int("runs", 5, "how many times to repeat each measurement")
	releases := flag.Int("releases", 1000, "how many releases a batch has")
	inputs := flag.String("inputs", "benchmarks/inputs", "the folder in which NAME.yaml has a chart's values")
	flag.Parse()
	if flag.NArg() == 0 || *runs < 1 || *releases < 1 {
		return errors.New("give at least one chart, one run and one release")
	}
	var subjects []subject
	for _, path := range flag.Args() {
		s, err := readSubject(path, *inputs)
		if err != nil {
			return err
		}
		subjects = append(subjects, s)
	}
	slog.SetDefault(slog.New(slog.DiscardHandler)) // Helm's warnings about values
	if err := compareRenderers(subjects, *runs); err != nil {
		return err
	}
	return compareThreads(subjects, *releases)
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "sdk:", err)
		os.Exit(1)
	}
}
