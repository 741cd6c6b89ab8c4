<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.sortie.Sortie</id>
  <name>Sortie</name>
  <summary>Train a model on any machine, and see it working</summary>
  <summary xml:lang="zh-CN">在任意机器上训练模型，并查看其效果</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Sortie takes you from a project folder to a trained model. Edit the job's spec, compare GPU prices, launch on a
      machine or cluster, watch the curves, then drop images on the weights. It needs no server and no account.
    </p>
  </description>
  <launchable type="desktop-id">app.sortie.Sortie.desktop</launchable>
  <provides>
    <binary>sortie</binary>
    <binary>sortie-desktop</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
