#include "spec/schema.h"

#include "spec/keys.h"

#include <QJsonArray>

namespace sortie::spec {
namespace {

using enum Key::Type;

QJsonObject describe(const Key &key);

QJsonObject either(const QJsonObject &longForm, const QJsonObject &shortForm)
{
    return {{"anyOf", QJsonArray{longForm, shortForm}}};
}

QJsonObject recordShape(const Key &key)
{
    QJsonObject properties;
    QJsonArray required;
    for (const Key &child : key.children) {
        // It is large, and stands in three places.
        properties[child.name] =
            child.name == u"resources" ? QJsonObject{{"$ref", "#/definitions/resources"}} : describe(child);
        if (child.required)
            required.append(child.name);
    }
    QJsonObject shape{{"type", QJsonArray{"object", "null"}},
                      {"properties", properties},
                      {"patternProperties", QJsonObject{{"^(x-|\\.)", true}}},
                      {"additionalProperties", false}};
    if (!required.isEmpty())
        shape["required"] = required;
    return key.shortFor.isEmpty() ? shape : either(shape, describe(*key.child(key.shortFor)));
}

QJsonObject scalarShape(const Key &key)
{
    if (key.type == Bool)
        return {{"enum", QJsonArray{true, false, "yes", "no", "on", "off", QJsonValue()}}};
    if (key.type == Choice)
        return {{"enum", QJsonArray::fromStringList(key.choices) << QJsonValue()}};
    if (key.type == Integer)
        return {{"type", QJsonArray{"integer", "null"}}, {"minimum", 0}, {"maximum", key.max}};
    if (key.type == Number)
        return {
            {"type", QJsonArray{"number", "string", "null"}}, {"minimum", 0}, {"pattern", "^$|^\\$?[0-9.]"}};
    QJsonObject shape{{"type", QJsonArray{"string", "number", "boolean", "null"}}};
    if (!key.pattern.pattern().isEmpty())
        shape["pattern"] = "^$|" + key.pattern.pattern();
    if (!key.choices.isEmpty())
        shape["examples"] = QJsonArray::fromStringList(key.choices);
    return shape;
}

QJsonObject shapeOf(const Key &key)
{
    if (key.type == Record)
        return recordShape(key);
    if (key.type == List) {
        const QJsonObject list{{"type", "array"}, {"items", describe(key.item())}};
        return either(list, {{"type", key.item().isScalar() ? QJsonArray{"string", "null"}
                                                            : QJsonArray{"string", "object", "null"}}});
    }
    if (key.isScalar())
        return scalarShape(key);
    QJsonObject shape{{"type", QJsonArray{"object", "null"}}};
    if (key.type == Table)
        shape["additionalProperties"] = describe(key.item());
    if (!key.pattern.pattern().isEmpty())
        shape["propertyNames"] = QJsonObject{{"pattern", key.pattern.pattern()}};
    return shape;
}

QJsonObject describe(const Key &key)
{
    QJsonObject schema = shapeOf(key);
    if (!key.help.isEmpty())
        schema["description"] = key.help;
    if (!key.fallback.isNull() && !key.name.isEmpty() && key.fallback != QJsonValue(""))
        schema["default"] = key.fallback;
    return schema;
}

} // namespace

QJsonObject jsonSchema()
{
    QJsonObject schema = describe(rootKey());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#";
    schema["title"] = "Sortie job spec";
    schema["type"] = "object";
    schema["definitions"] = QJsonObject{{"resources", describe(*rootKey().child("resources"))}};
    return schema;
}

} // namespace sortie::spec
