import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
/** Without it, Node accepts a tag that was cut short, which is easier to forge. */
const OPTIONS = { authTagLength: 16 };
const keyOf = (secret: string) => createHmac('sha256', secret).update('seal').digest();

/** Encrypts `text` so that only the holder of `secret` can read it. */
export function seal(text: string, secret: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyOf(secret), nonce, OPTIONS);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64url')).join('.');
}

export function unseal(sealed: string, secret: string): string {
  const [nonce = '', tag = '', body = ''] = sealed.split('.');
  const decipher = createDecipheriv(CIPHER, keyOf(secret), Buffer.from(nonce, 'base64url'), OPTIONS);
  decipher.setAuthTag(Buffer.from(tag, 'base64url'));
  return Buffer.concat([decipher.update(body, 'base64url'), decipher.final()]).toString();
}
