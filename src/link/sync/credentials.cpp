#include "link/sync/credentials.h"

#include "base/fd.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/textutil.h"
#include "base/units.h"
#include "support/paths.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fcntl.h>
#include <unordered_set>

namespace sortie::link {

namespace {

using Words = std::unordered_set<std::string_view>;

/// A 16,384-bit RSA key takes 13 KB.
constexpr std::int64_t largestKeyFile = std::int64_t(64) * 1024;
constexpr std::int64_t smallestKeyFile = 30;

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

/// Most of a dataset is such files, and they need not be opened.
bool isMedia(std::string_view name)
{
    static const Words extensions{"jpg", "jpeg", "png", "bmp", "gif",  "webp", "tif", "tiff", "dcm",
                                  "wav", "flac", "mp3", "ogg", "mp4",  "avi",  "npy", "npz",  "pt",
                                  "pth", "h5",   "pyc", "so",  "webm", "gz",   "zip"};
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

bool isBase64(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '+' || c == '/';
}

bool hasLineOfBase64(std::string_view text)
{
    std::size_t run = 0;
    return std::ranges::any_of(text, [&](char c) { return (run = isBase64(c) ? run + 1 : 0) >= 48; });
}

/// Changes whenever the file does: no program can set the change time.
std::uint64_t stampOf(const struct stat &status)
{
    const std::array<std::int64_t, 4> facts{std::int64_t(status.st_ino), status.st_size,
                                            status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return digestOf({reinterpret_cast<const char *>(facts.data()), sizeof facts}).low;
}

} // namespace

bool hasCredentialName(std::string_view path)
{
    const std::string name = lowered(fileNameOf(path));
    return !isMedia(name) && (isKnownName(name) || isKnownPlace(path)) && !isTemplate(name);
}

bool isCredentialFolder(std::string_view name)
{
    static const Words names{"aws",       "ssh",    "kube",   "docker",  "kaggle",     "huggingface",
                             "streamlit", "gcloud", "config", "conf",    "certs",      "keys",
                             "private",   "creds",  "secret", "secrets", "credentials"};
    return names.contains(lowered(name.substr(name.starts_with('.') ? 1 : 0)));
}

bool holdsPrivateKey(std::string_view name, std::string_view text)
{
    if (text.starts_with("PuTTY-User-Key-File-") || text.starts_with("AGE-SECRET-KEY-1") ||
        contains(text, "\nAGE-SECRET-KEY-1"))
        return true;
    // Code and manuals quote a key's first line, so in them only a key's own digits count.
    const std::string lowerName = lowered(name);
    const bool mayQuote = isCodeOrProse(lowerName) || isTemplate(lowerName);
    constexpr std::string_view mark = "PRIVATE KEY";
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
        const std::string_view before = text.substr(0, at).substr(at - std::min<std::size_t>(at, 32));
        const std::size_t dashes = before.rfind("--");
        if (dashes == std::string_view::npos || !trimmed(before.substr(dashes + 2)).starts_with("BEGIN"))
            continue;
        const std::string_view after = text.substr(at + mark.size(), 300);
        const std::string_view body = after.substr(std::min(after.find("----"), after.size()));
        const std::string_view rest = body.substr(std::min(body.find_first_not_of('-'), body.size()));
        const bool endsLine = rest.starts_with('\n') || rest.starts_with('\r') || rest.starts_with("\\n");
        if (hasLineOfBase64(rest) || (endsLine && !mayQuote))
            return true;
    }
    return false;
}

CredentialFinder::CredentialFinder(std::string root)
    : m_root(std::move(root)),
      m_cacheFile(paths::cache().toStdString() + "/keyless/" + digestOf(m_root).hex()), m_now(unixTime())
{
    const std::string bytes = readFile(m_cacheFile).valueOr({});
    m_cleanBefore.resize(bytes.size() / sizeof(std::uint64_t));
    if (!m_cleanBefore.empty())
        std::memcpy(m_cleanBefore.data(), bytes.data(), m_cleanBefore.size() * sizeof(std::uint64_t));
}

bool CredentialFinder::wasClean(std::uint64_t stamp)
{
    // Most files are where they were, give or take a few that came or went.
    constexpr std::size_t nearby = 64;
    for (std::size_t index = m_next; index < std::min(m_cleanBefore.size(), m_next + nearby); ++index) {
        if (m_cleanBefore[index] == stamp) {
            m_next = index + 1;
            return true;
        }
    }
    if (m_sorted.empty()) {
        m_sorted = m_cleanBefore;
        std::ranges::sort(m_sorted);
    }
    return std::ranges::binary_search(m_sorted, stamp);
}

bool CredentialFinder::isCredential(const std::string &path, const struct stat &status)
{
    if ((!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) || isMedia(lowered(fileNameOf(path))))
        return false;
    const std::string absolute = m_root + "/" + path;
    if (hasCredentialName(absolute))
        return true;
    if (!S_ISREG(status.st_mode) || status.st_size < smallestKeyFile || status.st_size > largestKeyFile)
        return false;
    const std::uint64_t stamp = stampOf(status);
    if (!wasClean(stamp)) {
        const Result<Fd> file = openFile(absolute, O_RDONLY | O_NONBLOCK);
        const Result<std::string> text = file ? readAt(file->get(), 0, status.st_size) : file.error();
        if (!text) // Nor can it be uploaded, and that has a message of its own.
            return false;
        if (holdsPrivateKey(fileNameOf(path), *text))
            return true;
        // Within one tick of its file system's clock, a file could change again under the same stamp.
        const double tick = status.st_ctim.tv_nsec == 0 ? 2 : 0.05;
        if (double(status.st_ctim.tv_sec) + double(status.st_ctim.tv_nsec) / 1e9 + tick >= m_now)
            return false;
        ++m_opened;
    }
    m_cleanNow.push_back(stamp);
    return false;
}

void CredentialFinder::remember()
{
    constexpr int worthAWrite = 50; // Fewer files are opened again sooner than the list is written.
    if (m_opened < worthAWrite || !makeFolders(parentOf(m_cacheFile)))
        return;
    const std::string_view bytes(reinterpret_cast<const char *>(m_cleanNow.data()),
                                 m_cleanNow.size() * sizeof(std::uint64_t));
    logIfFailed(replaceFile(m_cacheFile, bytes, 0600, Durability::Cached));
}

} // namespace sortie::link
