#!/bin/sh
# A mock of nvidia-smi that answers each query with a file beside it: cards.csv, processes.csv or health.csv.
case $1 in
--query-compute-apps=gpu_uuid,pid,used_memory) file=processes.csv ;;
--query-gpu=uuid,pci.bus_id,clocks_throttle_reasons.active,*) file=health.csv ;;
--query-gpu=index,*) file=cards.csv ;;
*) exit 2 ;;
esac
while cat "${0%/*}/$file"; do
    case $* in
    *--loop=*) sleep 0.5 ;;
    *) exit 0 ;;
    esac
done
