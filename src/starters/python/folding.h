#pragma once

#include "starters/python/value.h"

#include <optional>

/// Python's operations on constants. Each gives nothing where the outcome is not certain.
namespace sortie::starters::python {

std::optional<Value> foldNumber(QString literal);
QString withoutEscapes(const QString &text);
std::optional<Value> foldOperator(const QString &sign, const Value &left, const Value &right);
std::optional<Value> foldAttribute(const Value &object, const QString &name);
/// Conversions, and the functions of os.path and pathlib that build paths.
std::optional<Value> foldCall(const Value &call);
std::optional<bool> truthOf(const Value &value);

} // namespace sortie::starters::python
