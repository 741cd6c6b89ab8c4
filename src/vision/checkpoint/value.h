#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sortie::vision {

/// One thing that a pickle describes. An Object notes the call that Python would make; nothing makes it.
struct Record {
    enum class Kind { None, Integer, Real, Text, Bytes, List, Dict, Name, Object, Persistent };

    Kind kind = Kind::None;
    std::int64_t integer = 0;
    double real = 0;
    std::string_view text;       ///< Also "module.name" for a Name, and for an Object that was made by one.
    std::vector<Record *> items; ///< Keys and values alternate in a Dict.
    Record *arguments = nullptr;
    Record *state = nullptr;
};

/// Reads records without failing: what is absent, or of another kind, is None. Records can form cycles, so
/// whoever follows them must bound the depth.
class Value {
public:
    struct Entry;

    Value() = default;
    explicit Value(const Record *record);

    explicit operator bool() const { return !is(Record::Kind::None); }
    [[nodiscard]] bool is(Record::Kind kind) const { return m_record->kind == kind; }
    [[nodiscard]] bool isNumber() const { return is(Record::Kind::Integer) || is(Record::Kind::Real); }

    /// Booleans read as 0 and 1.
    [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
    [[nodiscard]] double real(double fallback = 0) const;
    /// Of Text or Bytes.
    [[nodiscard]] std::string_view text() const;
    /// "torch.nn.modules.conv.Conv2d", of an Object or a Name.
    [[nodiscard]] std::string_view qualifiedName() const;
    /// "Conv2d".
    [[nodiscard]] std::string_view className() const;

    /// Of a list, a tuple or a dictionary.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Value at(std::size_t index) const;
    [[nodiscard]] std::vector<Value> items() const;
    [[nodiscard]] std::vector<Entry> entries() const;
    /// A dictionary's value or an object's attribute.
    Value operator[](std::string_view key) const;
    [[nodiscard]] Value arguments() const { return Value(m_record->arguments); }
    [[nodiscard]] Value state() const { return Value(m_record->state); }

private:
    static const Record s_none;
    const Record *m_record = &s_none;
};

struct Value::Entry {
    Value key;
    Value value;
};

} // namespace sortie::vision
