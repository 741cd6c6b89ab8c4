#include "vision/checkpoint/checkpoint.h"

#include "base/phrase.h"
#include "vision/checkpoint/limits.h"

#include <algorithm>

namespace sortie::vision {
namespace {

using namespace std::string_view_literals;

/// The pickled number with which torch.save began a file before it wrote zips.
constexpr std::int64_t legacyMagic = 0x6a20f9469cfc6c;
constexpr std::int64_t legacyMagicMask = 0xffffffffffffff;

[[noreturn]] void refuseOtherFile(std::string_view bytes)
{
    const auto refuse = [](const Message &message) { throw Refusal(ErrorCode::BadInput, message); };
    const std::string_view start = bytes.substr(0, 512);
    const std::string_view text = start.substr(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    const Message remedy = " " + phrase("Open the .pt, .pth or .pkl file that the trainer wrote.");
    if (start.starts_with("version https://git-lfs"))
        refuse(phrase("This is a Git LFS pointer, not the weights themselves. Run \"git lfs pull\" in the "
                      "repository that it came from, or download the file itself."));
    if (text.starts_with('<'))
        refuse(phrase("This is a web page, not a checkpoint: the download probably led to a sign-in or an "
                      "error. Download the file itself."));
    if (start.size() > 10 && start.substr(8).starts_with("{\""))
        refuseUnsupported(phrase("This is a safetensors file, which Sortie cannot open.") + remedy);
    if (start.starts_with('\x08') && start.find("pytorch") != std::string_view::npos)
        refuseUnsupported(phrase("This is an ONNX export, which Sortie cannot open.") + remedy);
    if (start.starts_with("\x89HDF"))
        refuseUnsupported(
            phrase("This is an HDF5 file, as Keras writes them. Sortie opens PyTorch checkpoints."));
    if (start.starts_with("\x1f\x8b"))
        refuse(phrase("This is a gzip archive. Unpack it, and open the checkpoint inside."));
    if (start.starts_with("\xff\xd8\xff") || start.starts_with("\x89PNG"))
        refuse(phrase("This is an image, not a checkpoint.") + remedy);
    throw Refusal(ErrorCode::BadInput, phrase("This is not a PyTorch checkpoint.") + remedy);
}

} // namespace

Checkpoint::Checkpoint(std::string_view bytes)
{
    // Layers may share weights, but a small file must not fill the memory by naming one tensor again and
    // again.
    m_allowance = std::min(16 * bytes.size() + 16 * mebibyte, 2 * checkpointLimit);
    if (bytes.starts_with("PK"))
        readZip(bytes);
    else if (bytes.size() > 1 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5)
        readPickles(bytes);
    else
        refuseOtherFile(bytes);
}

void Checkpoint::readZip(std::string_view bytes)
{
    ZipArchive &zip = m_zip.emplace(bytes);
    const std::optional<std::string> folder = zip.folderOf("data.pkl");
    if (!folder)
        throw Refusal(
            ErrorCode::BadInput,
            phrase("This is a zip archive, but not one that PyTorch wrote. If a checkpoint is inside, "
                   "unpack it first."));
    m_folder = *folder;
    m_isTorchScript = zip.sizeOf(m_folder + "constants.pkl").has_value();
    if (m_isTorchScript)
        return;
    if (attachment("byteorder") == "big"sv)
        refuseUnsupported(
            phrase("The weights were saved on a big-endian computer. Save them again on another."));
    ByteReader input(attachment("data.pkl"));
    m_root = readPickle(input, m_pool);
}

void Checkpoint::readPickles(std::string_view bytes)
{
    ByteReader input(bytes);
    m_root = readPickle(input, m_pool);
    if ((m_root.integer() & legacyMagicMask) != legacyMagic)
        return;
    readPickle(input, m_pool); // The format's version.
    readPickle(input, m_pool); // The sizes of C's integers.
    m_root = readPickle(input, m_pool);

    // The storages follow in the order of a list of keys. Only the tensors that use them know their types.
    std::map<std::string_view, std::size_t> widths;
    for (const Record &record : m_pool.records) {
        const Value id = Value(&record).arguments();
        if (record.kind == Record::Kind::Persistent)
            widths[id.at(2).text().substr(0, 64)] = storageWidth(id.at(1).className());
    }
    for (const Value key : readPickle(input, m_pool).items()) {
        const std::uint64_t count = std::min(input.number(8), checkpointLimit);
        const std::string_view name = key.text().substr(0, 64);
        m_trailingStorages[name] = input.take(count * widths[name]);
    }
}

std::string_view Checkpoint::attachment(std::string_view name)
{
    const std::string path = m_folder + std::string(name);
    const std::optional<std::uint64_t> size = m_zip ? m_zip->sizeOf(path) : std::nullopt;
    if (size > pickleLimit)
        refuseLargePickle();
    return size ? m_zip->read(path) : std::string_view();
}

std::string_view Checkpoint::storage(std::string_view key)
{
    if (m_zip)
        return m_zip->read(m_folder + "data/" + std::string(key));
    const auto found = m_trailingStorages.find(key);
    if (found == m_trailingStorages.end())
        refuseDamaged(phrase("a tensor's storage is missing"));
    return found->second;
}

StoredTensor Checkpoint::tensor(Value value)
{
    StoredTensor tensor = describeTensor(value, [this](std::string_view key) { return storage(key); });
    std::uint64_t size = widthOf(tensor.element);
    for (const std::int64_t extent : tensor.sizes)
        size *= extent;
    size += tensor.decoded.size();
    if (size > m_allowance)
        throw Refusal(
            ErrorCode::TooLarge,
            phrase("The checkpoint's layers ask for more than 16 times the weights that it holds."));
    m_allowance -= size;
    return tensor;
}

} // namespace sortie::vision
