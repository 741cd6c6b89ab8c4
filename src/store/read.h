#pragma once

#include "base/result.h"

#include <QList>

namespace sortie::store {

/// What was read from the store. It has no valueOr(): a failure that passes for "nothing there" can leave a
/// machine billed, or terminate one that holds results.
template <typename T>
class [[nodiscard]] Read : public Result<T> {
public:
    using Result<T>::Result;
    Read(Result<T> result) : Result<T>(std::move(result)) {}

    T valueOr(T) const = delete;
};

/// A list fails as a whole for one record that cannot be parsed, unless it is given this to note such records
/// in.
using Damage = QList<Error>;

/// Whether it comes from the store. It then says nothing about the work that met it, which can be tried
/// again.
bool isFailure(const Error &error);

Error damagedRecord(const QString &kind, const QString &id);

} // namespace sortie::store
