// Package cluster connects to Kubernetes, and has Helm's SDK install what the planner resolved.
//
// The planner and Helm share one client-go configuration, so a plan reads the cluster that its apply writes to.
// No address is guessed, and no error repeats a credential.
package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Settings say how to reach a cluster.
type Settings struct {
	Kubeconfigs []string                  // paths, merged in order
	Overrides   clientcmd.ConfigOverrides // laid over them
	Driver      string                    // where Helm keeps its records: "secret" or "configmap"
	QPS         float32
	Burst       int
}

func (s Settings) restConfig() (*rest.Config, error) {
	if len(s.Kubeconfigs) == 0 && s.Overrides.ClusterInfo.Server == "" {
		config, err := rest.InClusterConfig()
		if errors.Is(err, rest.ErrNotInCluster) {
			return nil, errors.New("no cluster is configured: set kubernetes.config_path or kubernetes.host in the provider")
		}
		return config, err
	}
	kubeconfig, err := loadKubeconfigs(s.Kubeconfigs)
	if err != nil {
		return nil, err
	}
	// client-go would take a bare host for plain HTTP, and then send it no credentials.
	if server := &s.Overrides.ClusterInfo.Server; *server != "" && !strings.Contains(*server, "://") {
		*server = "https://" + *server
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, "", &s.Overrides, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("the kubeconfig selects no cluster: give it a current-context, or set kubernetes.config_context")
	}
	return config, err
}

// CheckKubeconfigs returns the paths with any ~ expanded, if each is that of a kubeconfig.
func CheckKubeconfigs(paths []string) (checked []string, err error) {
	for _, path := range paths {
		if path, err = checkKubeconfig(path); err != nil {
			return nil, err
		}
		checked = append(checked, path)
	}
	return checked, nil
}

func loadKubeconfigs(paths []string) (*api.Config, error) {
	checked, err := CheckKubeconfigs(paths)
	if err != nil {
		return nil, err
	}
	rules := clientcmd.ClientConfigLoadingRules{Precedence: checked}
	kubeconfig, err := rules.Load()
	if err != nil {
		return nil, err
	}
	for _, user := range kubeconfig.AuthInfos {
		if user.Exec != nil {
			user.Exec.InteractiveMode = api.NeverExecInteractiveMode // a provider has no terminal
		}
	}
	return kubeconfig, nil
}

// checkKubeconfig returns the path with its ~ expanded. client-go would skip a missing file, and quote a bad one.
func checkKubeconfig(path string) (string, error) {
	const longestPath = 255 // a kubeconfig in base64 has no telltale characters, but is longer
	if rest, found := strings.CutPrefix(path, "~/"); found {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = filepath.Join(home, rest)
	}
	content, err := os.ReadFile(path)
	switch {
	case err != nil && (strings.ContainsAny(path, "\n{") || len(path) > longestPath):
		return "", errors.New("the kubeconfig's path looks like the content of a kubeconfig: " +
			"give the path of a file, or set kubernetes.host and the credentials")
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("the kubeconfig %s does not exist", path)
	case err != nil:
		return "", err
	}
	if _, err := clientcmd.Load(content); err != nil {
		return "", fmt.Errorf("the file %s is not a kubeconfig", path)
	}
	return path, nil
}
