#pragma once

#include "store/store.h"

namespace sortie::store {

/// The records of one kind, each under an id. T has `recordKind`, `toJson()` and a static `fromJson()`, which
/// may return an empty optional for JSON that makes no sense.
template <typename T>
class Table {
public:
    using Edit = std::function<void(T &)>;

    explicit Table(Store store) : m_store(std::move(store)) {}

    /// Oldest first.
    Read<QList<T>> all(Damage *damage = nullptr) const
    {
        SORTIE_LET(records, m_store.records(T::recordKind));
        QList<T> values;
        for (const Record &record : std::as_const(records)) {
            if (Read<T> value = parse(record))
                values.append(std::move(*value));
            else if (damage)
                damage->append(value.error());
            else
                return value.error();
        }
        return values;
    }

    Read<std::optional<T>> find(const QString &id) const
    {
        SORTIE_LET(records, m_store.records(T::recordKind, id));
        if (records.isEmpty())
            return std::optional<T>();
        SORTIE_LET(value, parse(records.first()));
        return std::optional<T>(std::move(value));
    }

    Result<void> put(const QString &id, const T &value) const
    {
        return m_store.putRecord(T::recordKind, id, value.toJson());
    }

    /// Reads, edits and writes in one step, which no other process can come between, and returns the result.
    /// With no such record it edits `fresh`, or does nothing if that is absent too.
    Read<std::optional<T>> update(const QString &id, const Edit &edit, std::optional<T> fresh = {}) const
    {
        std::optional<T> value;
        SORTIE_TRY(m_store.transaction([&]() -> Result<void> {
            SORTIE_LET(stored, find(id));
            value = std::move(stored ? stored : fresh);
            if (!value)
                return {};
            edit(*value);
            return put(id, *value);
        }));
        return value;
    }

    Result<void> remove(const QString &id) const { return m_store.removeRecord(T::recordKind, id); }

    static Read<T> parse(const Record &record)
    {
        const QJsonObject json = record.json();
        std::optional<T> value = json.isEmpty() ? std::optional<T>() : T::fromJson(json);
        if (!value)
            return damagedRecord(record.kind, record.id);
        return std::move(*value);
    }

private:
    Store m_store;
};

} // namespace sortie::store
