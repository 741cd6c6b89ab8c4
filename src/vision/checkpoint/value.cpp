#include "vision/checkpoint/value.h"

namespace sortie::vision {

using Kind = Record::Kind;

const Record Value::s_none;

Value::Value(const Record *record) : m_record(record ? record : &s_none) {}

std::int64_t Value::integer(std::int64_t fallback) const
{
    return is(Kind::Integer) ? m_record->integer : fallback;
}

double Value::real(double fallback) const
{
    if (is(Kind::Integer))
        return static_cast<double>(m_record->integer);
    return is(Kind::Real) ? m_record->real : fallback;
}

std::string_view Value::text() const
{
    return is(Kind::Text) || is(Kind::Bytes) ? m_record->text : std::string_view();
}

std::string_view Value::qualifiedName() const
{
    return is(Kind::Object) || is(Kind::Name) ? m_record->text : std::string_view();
}

std::string_view Value::className() const
{
    const std::string_view name = qualifiedName();
    return name.substr(name.rfind('.') + 1);
}

std::size_t Value::size() const
{
    if (is(Kind::Dict))
        return m_record->items.size() / 2;
    return is(Kind::List) ? m_record->items.size() : 0;
}

Value Value::at(std::size_t index) const
{
    return is(Kind::List) && index < size() ? Value(m_record->items[index]) : Value();
}

std::vector<Value> Value::items() const
{
    if (!is(Kind::List))
        return {};
    return {m_record->items.begin(), m_record->items.end()};
}

std::vector<Value::Entry> Value::entries() const
{
    std::vector<Entry> entries;
    for (std::size_t i = 0; is(Kind::Dict) && i < size(); ++i)
        entries.push_back({Value(m_record->items[2 * i]), Value(m_record->items[2 * i + 1])});
    return entries;
}

Value Value::operator[](std::string_view key) const
{
    const Value dict = is(Kind::Object) ? state() : *this;
    // From the end, because in Python a key that is set again replaces its first value.
    for (std::size_t i = dict.is(Kind::Dict) ? dict.size() : 0; i-- > 0;) {
        if (Value(dict.m_record->items[2 * i]).text() == key)
            return Value(dict.m_record->items[2 * i + 1]);
    }
    return {};
}

} // namespace sortie::vision
