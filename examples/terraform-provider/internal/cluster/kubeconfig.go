package cluster

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

const ownContext = "terraform-provider-chartplan"

// shareKubeconfig adds the connection to the settings' kubeconfigs, as their current context. The result holds
// credentials, so it is a file in memory, which lasts as long as the provider.
func (s Settings) shareKubeconfig(config *rest.Config) (path string, err error) {
	kubeconfig, err := loadKubeconfigs(s.Kubeconfigs)
	if err != nil {
		return "", err
	}
	// It fails only with no kubeconfig at all, which has no namespace.
	namespace, _, _ := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, "", &s.Overrides, nil).Namespace()
	kubeconfig.CurrentContext = ownContext
	kubeconfig.Contexts[ownContext] = &api.Context{Cluster: ownContext, AuthInfo: ownContext, Namespace: namespace}
	kubeconfig.AuthInfos[ownContext] = userOf(config)
	if kubeconfig.Clusters[ownContext], err = serverOf(config); err != nil {
		return "", err
	}
	content, err := clientcmd.Write(*kubeconfig)
	if err != nil {
		return "", err
	}
	file, err := unix.MemfdCreate("kubeconfig", unix.MFD_CLOEXEC)
	if err != nil {
		return "", err
	}
	path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file) // a program's own children may inherit no descriptor
	return path, os.WriteFile(path, content, 0o600)
}

func serverOf(config *rest.Config) (*api.Cluster, error) {
	server := &api.Cluster{
		Server:                   config.Host,
		TLSServerName:            config.ServerName,
		InsecureSkipTLSVerify:    config.Insecure,
		CertificateAuthority:     config.CAFile,
		CertificateAuthorityData: config.CAData,
	}
	if config.Proxy == nil {
		return server, nil
	}
	proxy, err := config.Proxy(nil) // that of a kubeconfig is the same for every request
	if err == nil {
		server.ProxyURL = proxy.String()
	}
	return server, err
}

func userOf(config *rest.Config) *api.AuthInfo {
	return &api.AuthInfo{
		ClientCertificate:     config.CertFile,
		ClientCertificateData: config.CertData,
		ClientKey:             config.KeyFile,
		ClientKeyData:         config.KeyData,
		Token:                 config.BearerToken,
		TokenFile:             config.BearerTokenFile,
		Username:              config.Username,
		Password:              config.Password,
		Impersonate:           config.Impersonate.UserName,
		ImpersonateUID:        config.Impersonate.UID,
		ImpersonateGroups:     config.Impersonate.Groups,
		ImpersonateUserExtra:  config.Impersonate.Extra,
		AuthProvider:          config.AuthProvider,
		Exec:                  config.ExecProvider,
	}
}
