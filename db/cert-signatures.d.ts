declare module "pg/lib/crypto/cert-signatures" {
  export function signatureAlgorithmHashFromCertificate(certificate: Buffer): string;
}
