#pragma once

#include <string_view>

/// What names say about credentials, both for what the client uploads and for what the agent keeps as
/// outputs.
namespace sortie::protocol {

/// Whether the last parts of a path are those of a well-known credential file, such as ".env" or
/// ".aws/credentials". Templates such as ".env.example" are not.
bool hasCredentialName(std::string_view path);

/// Whether a folder of this name is a usual place for credential files.
bool isCredentialFolder(std::string_view name);

/// By its path alone, since outputs are not opened. So it also takes tools' folders such as ".ssh" whole, and
/// every ".pem" file.
bool isCredentialOutput(std::string_view path, bool isFolder);

/// Code, manuals and templates, which may quote the first line of a key.
bool mayQuoteKeys(std::string_view name);

/// Most of a dataset is such files, and they need not be opened.
bool isMediaName(std::string_view name);

} // namespace sortie::protocol
