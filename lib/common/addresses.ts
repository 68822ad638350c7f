import { BlockList, isIP } from 'node:net';

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');

export function isAddressRange(range: string): boolean {
  const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 6 ? 128 : 32);
}

export type AddressTest = (address: string | undefined) => boolean;

export function inRanges(ranges: readonly string[]): AddressTest {
  const list = new BlockList();
  for (const [address = '', bits] of ranges.map((range) => range.split('/'))) {
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(bits), familyOf(address));
  }
  return (address = '') => isIP(address) !== 0 && list.check(address, familyOf(address));
}

const isLoopbackAddress = inRanges(['127.0.0.0/8', '::1']);

export const isLoopback = (host = ''): boolean => host === 'localhost' || isLoopbackAddress(withoutBrackets(host));
