#include "protocol/credentialnames.h"

#include "base/textutil.h"
#include "platform/files.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace sortie::protocol {

namespace {

using Words = std::unordered_set<std::string_view>;

std::string lowered(std::string_view text)
{
    std::string lower(text);
    for (char &c : lower)
        c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return lower;
}

std::string_view extensionOf(std::string_view name)
{
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? std::string_view() : name.substr(dot + 1);
}

bool isTemplate(std::string_view name)
{
    static const Words marks{"example", "examples", "sample",  "samples",  "template", "tmpl",
                             "tpl",     "dist",     "default", "defaults", "schema",   "j2"};
    for (std::size_t begin = 0; begin < name.size();) {
        const std::size_t end = std::min(name.find_first_of("._-", begin), name.size());
        if (marks.contains(name.substr(begin, end - begin)))
            return true;
        begin = end + 1;
    }
    return false;
}

bool isCodeOrProse(std::string_view name)
{
    static const Words extensions{"py", "pyi", "ipynb", "sh", "js",   "ts", "go",  "rs",  "c",
                                  "cc", "cpp", "h",     "rb", "java", "md", "rst", "html"};
    return extensions.contains(extensionOf(name));
}

bool isKnownName(std::string_view name)
{
    // clang-format off
    static const Words names{
        ".envrc", ".flaskenv", ".secret", ".secrets", "secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml",
        ".secrets.json", ".secrets.toml", ".secrets.yaml", ".secrets.yml",
        "credentials", ".credentials", "credentials.json", ".credentials.json", "credentials.toml", "credentials.yaml",
        "credentials.yml", "credentials.ini", "application_default_credentials.json", "rootkey.csv",
        "id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk",
        ".netrc", "_netrc", ".git-credentials", ".pypirc", ".npmrc", ".dockercfg", ".htpasswd", ".pgpass", ".my.cnf",
        ".s3cfg", ".boto", ".passwd-s3fs", "rclone.conf", ".rclone.conf", "kubeconfig", ".vault-token",
        "kaggle.json", ".comet.config", "clearml.conf", ".databrickscfg", ".modal.toml", ".hf_token"};
    // clang-format on
    static const Words extensions{"env", "p12", "pfx", "ppk", "jks", "keystore", "kubeconfig", "tfstate"};
    const bool isDotenv = name.starts_with(".env.") || name.starts_with(".env-") ||
                          name.starts_with(".env_") || name == ".env~";
    // ".env.yml" is more likely to describe a conda environment.
    return names.contains(name) || extensions.contains(extensionOf(name)) ||
           (isDotenv && !isCodeOrProse(name) && !name.ends_with(".yml") && !name.ends_with(".yaml")) ||
           (name.starts_with("client_secret") && name.ends_with(".json")) ||
           name.ends_with("_accesskeys.csv");
}

bool isKnownPlace(std::string_view path)
{
    static constexpr std::array<std::string_view, 10> places{
        "/.docker/config.json", "/.kube/config",      "/.kaggle/access_token",
        "/.huggingface/token",  "/huggingface/token", "/huggingface/stored_tokens",
        "/.dvc/config.local",   "/gh/hosts.yml",      "/gcloud/credentials.db",
        "/roboflow/config.json"};
    return std::ranges::any_of(places, [&](std::string_view place) { return path.ends_with(place); }) ||
           contains(path, "/.aws/sso/cache/") || contains(path, "/.aws/cli/cache/");
}

/// Without its dot.
bool isFolderOfTool(std::string_view name)
{
    static const Words names{"aws", "ssh", "kube", "docker", "kaggle", "huggingface"};
    return names.contains(name);
}

} // namespace

bool hasCredentialName(std::string_view path)
{
    const std::string name = lowered(fileNameOf(path));
    return !isMediaName(name) && (isKnownName(name) || isKnownPlace(path)) && !isTemplate(name);
}

bool isCredentialFolder(std::string_view name)
{
    static const Words others{"streamlit", "gcloud", "config", "conf",    "certs",      "keys",
                              "private",   "creds",  "secret", "secrets", "credentials"};
    const std::string bare = lowered(name.substr(name.starts_with('.') ? 1 : 0));
    return isFolderOfTool(bare) || others.contains(bare);
}

bool isCredentialOutput(std::string_view path, bool isFolder)
{
    const std::string_view name = fileNameOf(path);
    return isFolder ? name.starts_with('.') && isFolderOfTool(name.substr(1))
                    : name.ends_with(".pem") || hasCredentialName('/' + std::string(path));
}

bool mayQuoteKeys(std::string_view name)
{
    const std::string lower = lowered(name);
    return isCodeOrProse(lower) || isTemplate(lower);
}

bool isMediaName(std::string_view name)
{
    static const Words extensions{"jpg", "jpeg", "png", "bmp", "gif",  "webp", "tif", "tiff", "dcm",
                                  "wav", "flac", "mp3", "ogg", "mp4",  "avi",  "npy", "npz",  "pt",
                                  "pth", "h5",   "pyc", "so",  "webm", "gz",   "zip"};
    return extensions.contains(lowered(extensionOf(name)));
}

} // namespace sortie::protocol
