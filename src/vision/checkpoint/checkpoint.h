#pragma once

#include "vision/checkpoint/pickle.h"
#include "vision/checkpoint/storedtensor.h"
#include "vision/checkpoint/zip.h"

namespace sortie::vision {

/// What torch.save or pickle.dump wrote, as inert records. Throws Refusal, with the real cause where the
/// bytes are some other kind of file. They must outlive it.
class Checkpoint {
public:
    explicit Checkpoint(std::string_view bytes);
    Checkpoint(const Checkpoint &) = delete;
    Checkpoint &operator=(const Checkpoint &) = delete;

    /// None for TorchScript.
    [[nodiscard]] Value root() const { return m_root; }
    [[nodiscard]] bool isTorchScript() const { return m_isTorchScript; }
    /// A member of the zip, such as "extra/config.txt"; empty if there is none.
    std::string_view attachment(std::string_view name);
    StoredTensor tensor(Value value);

private:
    void readZip(std::string_view bytes);
    void readPickles(std::string_view bytes);
    std::string_view storage(std::string_view key);

    RecordPool m_pool;
    Value m_root;
    std::optional<ZipArchive> m_zip;
    std::string m_folder;
    std::map<std::string_view, std::string_view> m_trailingStorages;
    bool m_isTorchScript = false;
    std::uint64_t m_allowance = 0;
};

} // namespace sortie::vision
